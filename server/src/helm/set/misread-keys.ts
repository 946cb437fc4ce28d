import type { Chart } from "../../charts/chart.js";
import { isMetadataMap } from "../../knowledge/dotted-keys.js";
import { knownString } from "../../terraform/values/inspect.js";
import { isInvalidEscape, type Text } from "../../terraform/values/text.js";
import { isWithin, type Range } from "../../text/source.js";
import { isEscapedPath } from "./chart-keys.js";
import type { SetEntry } from "./entry.js";
import { type IntendedKey, intendedKeys, isWhollyQuoted } from "./intended-keys.js";
import { isEscaped, joinWords, splitIntoWords, type Word } from "./words.js";

/** A key of a `set` name that Helm does not read as its author means it. Offsets are in the name. */
export interface MisreadKey extends Range {
  readonly key: string;
  /** The gravest one, where there are several. */
  readonly fault: Fault;
  readonly confidence: IntendedKey["confidence"];
  /** The keys before it. */
  readonly parents: readonly string[];
  readonly isLast: boolean;
  readonly repairs: readonly Repair[];
}

export interface Repair extends Range {
  readonly text: string;
  readonly fault: Fault;
}

/** From the gravest. `invalid-escape` is HCL's, and the others Helm's. */
const FAULTS = [
  "invalid-escape",
  "brackets",
  "escaped-separator",
  "over-escaped",
  "split",
  "quoted",
] as const;
export type Fault = (typeof FAULTS)[number];

export function misreadKeys(
  { name, type }: SetEntry,
  chartName: string | undefined,
  chart?: Chart,
): MisreadKey[] {
  // Such a name is one key, whatever it holds.
  if (knownString(type) === "literal") return [];
  const words = splitIntoWords(name.chars);
  const misread = intendedKeys(words, chartName, chart).flatMap((key) =>
    asMisread(name, words, key, repairsOf(name, words, key)),
  );
  if (misread.length === 0 && chart && name.isKnown && isEscapedPath(words, chart)) {
    return asMisread(name, words, restFrom(words, words.findLastIndex(isEscaped)), unescapingRepairs(words));
  }
  if (!isWhollyQuoted(words) || misread.some(({ confidence }) => confidence !== "possible")) return misread;
  return asMisread(name, words, restFrom(words, 0), quoteRepairs(words));
}

function restFrom(words: readonly Word[], first: number): IntendedKey {
  return { first, last: words.length - 1, confidence: "sure" };
}

function asMisread(
  name: Text,
  words: readonly Word[],
  key: IntendedKey,
  repairs: readonly Repair[],
): MisreadKey[] {
  const fault = FAULTS.find((candidate) => repairs.some((repair) => repair.fault === candidate));
  if (!fault) return [];
  return [
    {
      start: Math.min(words[key.first]?.start ?? 0, ...repairs.map(({ start }) => start)),
      end: words[key.last]?.end ?? name.length,
      key: joinWords(words, key.first, key.last),
      fault,
      confidence: key.confidence,
      parents: words.slice(0, key.first).map(({ text }) => text),
      isLast: key.last === words.length - 1,
      repairs,
    },
  ];
}

function repairsOf(name: Text, words: readonly Word[], { first, last }: IntendedKey): Repair[] {
  const own = words.slice(first, last + 1);
  const dotRepairs = own.slice(1).flatMap(({ dot }): Repair[] => {
    if (!dot || dot.backslashes === 1) return [];
    return [{ ...dot, text: "\\.", fault: dot.backslashes === 0 ? "split" : "over-escaped" }];
  });
  const repairs = [
    ...separatorRepairs(words, first),
    ...dotRepairs,
    ...(isWhollyQuoted(words) ? [] : quoteRepairs(own)),
  ];
  const start = Math.min(repairs[0]?.start ?? name.length, own[0]?.start ?? 0);
  const end = own.at(-1)?.end ?? 0;
  const escapesInKey = invalidEscapes(name).filter((escape) => start <= escape.start && escape.start < end);
  return withInvalidEscapes(repairs, escapesInKey);
}

/** A repair that rewrites an invalid escape takes on its fault. The other escapes are repairs of their own. */
function withInvalidEscapes(repairs: readonly Repair[], escapes: readonly Repair[]): Repair[] {
  const regraded = repairs.map((repair): Repair =>
    escapes.some((escape) => isWithin(escape, repair)) ? { ...repair, fault: "invalid-escape" } : repair,
  );
  const untouched = escapes.filter((escape) => !repairs.some((repair) => isWithin(escape, repair)));
  return [...regraded, ...untouched];
}

/** The dots of the path to a key must stay bare. */
function separatorRepairs(words: readonly Word[], first: number): Repair[] {
  const own = words[first]?.dot;
  if (own?.isBracket) return [{ ...own, text: ".", fault: "brackets" }];
  const repairs: Repair[] = [];
  const followsMap = isMetadataMap(words[first - 1]?.text ?? "");
  for (let index = first; isEscaped(words[index]) && (index === first || followsMap); index--) {
    const dot = words[index]?.dot;
    if (dot) repairs.unshift({ ...dot, text: ".", fault: "escaped-separator" });
  }
  return repairs;
}

/** For a name that is a path from end to end. */
function unescapingRepairs(words: readonly Word[]): Repair[] {
  return words.flatMap(({ dot }): Repair[] =>
    dot?.backslashes ? [{ ...dot, text: ".", fault: "escaped-separator" }] : [],
  );
}

function quoteRepairs(words: readonly Word[]): Repair[] {
  const [opening, closing] = [words[0]?.openingQuote, words.at(-1)?.closingQuote];
  if (!opening || !closing) return [];
  return [opening, closing]
    .filter(({ start, end }) => start < end)
    .map((quote) => ({ ...quote, text: "", fault: "quoted" }));
}

/** The parser keeps an invalid escape as written, so writing the same text again gives a valid one. */
function invalidEscapes(name: Text): Repair[] {
  return [...name.entries()]
    .filter(([, run]) => isInvalidEscape(run))
    .map(([start, run]) => ({ start, end: start + 2, text: run.text.slice(0, 2), fault: "invalid-escape" }));
}
