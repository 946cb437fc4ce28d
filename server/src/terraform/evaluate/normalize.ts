import { isVerbatim, Text, type Run } from "../values/text.js";

/** Terraform keeps all strings in NFC, so an accent joins the letter before it even across runs. */
export function normalized(text: Text): Text {
  if (text.chars.normalize() === text.chars) return text;
  const runs: Run[] = [];
  for (const run of text.runs.flatMap(cutAroundChanges)) {
    const previous = runs.at(-1);
    const accents = previous?.text && !previous.hole ? (/^\p{M}+/u.exec(run.text)?.[0] ?? "") : "";
    if (previous && accents)
      runs[runs.length - 1] = { ...previous, text: (previous.text + accents).normalize() };
    runs.push({ ...run, text: run.text.slice(accents.length).normalize() });
  }
  return new Text(runs);
}

/** Nothing joins an ASCII character to the one before it. */
const MAY_CHANGE = /[ -~]?[^\t\n\r -~]+/g;

/** A run that changes its length no longer maps to its source, so one accent must not cost a whole file that. */
function cutAroundChanges(run: Run): readonly Run[] {
  if (!isVerbatim(run)) return [run];
  const changes = [...run.text.matchAll(MAY_CHANGE)].filter(([part]) => part.normalize() !== part);
  if (changes.length === 0) return [run];
  const cuts = changes.flatMap(({ 0: part, index }) => [index, index + part.length]);
  const whole = new Text([run]);
  return [0, ...cuts].flatMap((start, index) => whole.slice(start, cuts[index]).runs);
}
