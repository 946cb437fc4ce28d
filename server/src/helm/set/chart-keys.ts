import { ANY_MEMBER, readsOf } from "../../charts/analysis/reads.js";
import type { Chart } from "../../charts/chart.js";
import { defaultsOf } from "../../charts/defaults.js";
import { HOLE } from "../../terraform/values/text.js";
import { isEscaped, joinWords, type Word } from "./words.js";

/** How far a chart's defaults and templates explain the words of a `set` name. */
export interface ChartKeys {
  /** The runs of words that are one dotted key. */
  readonly dotted: readonly { readonly first: number; readonly last: number }[];
  /** How many words, from the first, the chart has keys for. */
  readonly known: number;
}

export function chartKeys(words: readonly Word[], chart: Chart): ChartKeys {
  const [reads, defaults] = [readsOf(chart), defaultsOf(chart)];
  const dotted: { first: number; last: number }[] = [];
  const path: string[] = [];
  let first = 0;
  for (let word = words[first]; word && !word.isIndexed && !word.openingQuote; word = words[first]) {
    const keys = new Set([...reads.keysAt(path), ...(defaults.at(path)?.keys.keys() ?? [])]);
    const isPlain = keys.has(word.text) && !isEscaped(words[first + 1]);
    const leadsOn = isPlain && (first === words.length - 1 || isSection(chart, [...path, word.text]));
    const last = leadsOn
      ? first
      : words.findLastIndex((_, end) => end > first && keys.has(joinWords(words, first, end)));
    if (last < 0) {
      const rest = words.slice(first);
      const isKey =
        rest.length > 1 && rest.every(({ text, isIndexed }) => !isIndexed && !text.includes(HOLE));
      if (isKey && isFlatMap(chart, path)) dotted.push({ first, last: words.length - 1 });
      break;
    }
    if (last > first) dotted.push({ first, last });
    path.push(joinWords(words, first, last));
    first = last + 1;
  }
  return { dotted, known: first };
}

/** Whether the chart has the whole name as a path, and never reads the key that its escapes make. */
export function isEscapedPath(words: readonly Word[], chart: Chart): boolean {
  if (!words.some(isEscaped) || words.some(({ isIndexed }) => isIndexed)) return false;
  const written = words.flatMap((word, first) => {
    const next = words.findIndex((other, index) => index > first && !isEscaped(other));
    return isEscaped(word) ? [] : joinWords(words, first, (next < 0 ? words.length : next) - 1);
  });
  const reads = readsOf(chart);
  const plain = words.map(({ text }) => text);
  return reads.lookup(written).status === "unread" && reads.lookup(plain).status === "read";
}

function isSection(chart: Chart, path: readonly string[]): boolean {
  const value = defaultsOf(chart).at(path)?.value;
  if (value !== undefined && value !== null) return typeof value === "object";
  const reading = readsOf(chart).lookup(path);
  return (
    reading.status !== "read" || !reading.uses.some(({ kind }) => kind === "printed" || kind === "quoted")
  );
}

/** A map whose members are printed as text, or whose defaults are mostly dotted keys with single values. */
function isFlatMap(chart: Chart, path: readonly string[]): boolean {
  if (path.length === 0) return false;
  const members = [...(defaultsOf(chart).at(path)?.keys ?? [])];
  if (members.some(([, { value }]) => typeof value === "object" && value !== null)) return false;
  if (members.filter(([key]) => key.includes(".")).length > members.length / 2) return true;
  const reads = readsOf(chart);
  const member = reads.lookup([...path, ANY_MEMBER]);
  const uses = member.status === "read" ? member.uses.filter(({ kind }) => kind !== "tested") : [];
  const isText = uses.length > 0 && uses.every(({ kind }) => kind === "printed" || kind === "quoted");
  return isText && reads.keysAt([...path, ANY_MEMBER]).length === 0;
}
