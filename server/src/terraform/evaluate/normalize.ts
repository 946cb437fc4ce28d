import { Text, type Run } from "../values/text.js";

/** Terraform keeps all strings in NFC, so an accent joins the letter before it even across runs. */
export function normalized(text: Text): Text {
  if (text.chars.normalize() === text.chars) return text;
  const runs: Run[] = [];
  for (const run of text.runs) {
    const previous = runs.at(-1);
    const accents = previous?.text && !previous.hole ? (/^\p{M}+/u.exec(run.text)?.[0] ?? "") : "";
    if (previous && accents)
      runs[runs.length - 1] = { ...previous, text: (previous.text + accents).normalize() };
    runs.push({ ...run, text: run.text.slice(accents.length).normalize() });
  }
  return new Text(runs);
}
