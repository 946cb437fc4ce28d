import type { Chart } from "../../charts/chart.js";
import { findAnnotation, isKnownAnnotationDomain } from "../../knowledge/annotations.js";
import {
  FILE_EXTENSIONS,
  FILE_NAME_KEYS,
  FLAT_MAPS,
  isFlatMetadataMap,
  isMetadataMap,
  METADATA_GROUPS,
  QUALIFIED_NAME_MAPS,
  TOP_LEVEL_DOMAINS,
} from "../../knowledge/dotted-keys.js";
import { HOLE } from "../../terraform/values/text.js";
import { chartKeys } from "./chart-keys.js";
import { isEscaped, joinWords, type Word } from "./words.js";

/** Words that the author means as one key. */
export interface IntendedKey {
  readonly first: number;
  readonly last: number;
  /** `likely` is one key, but where it starts is a guess. `possible` may as well be a path. */
  readonly confidence: "sure" | "likely" | "possible";
}

/** Reads a `set` name as its author meant it. The keys do not overlap, and may be written correctly already. */
export function intendedKeys(
  words: readonly Word[],
  chartName: string | undefined,
  chart?: Chart,
): IntendedKey[] {
  if (words.some(({ text }) => text === "")) return escapedKeys(words);
  const { dotted, known } = chart ? chartKeys(words, chart) : { dotted: [], known: 0 };
  // In the order of how much each reading proves. A guess cannot start in what the chart has as a path.
  const guesses = [flatMapKey(words, chartName), qualifiedKey(words), fileKeys(words), metadataKey(words)]
    .flat()
    .filter(({ last }) => last >= known)
    .map((key) => ({ ...key, first: Math.max(key.first, known) }));
  const readings = [...quotedKeys(words), ...dotted.map(({ first, last }) => sure(first, last)), ...guesses];
  const keys: IntendedKey[] = [];
  const isPossible = ({ confidence }: IntendedKey): boolean => confidence === "possible";
  for (const key of [...readings.filter((key) => !isPossible(key)), ...escapedKeys(words)]) {
    if (!keys.some((other) => key.first <= other.last && other.first <= key.last)) keys.push(key);
  }
  return [...keys, ...readings.filter(isPossible)];
}

function sure(first: number, last: number): IntendedKey {
  return { first, last, confidence: "sure" };
}

/** The word at or after `index` that ends a run of escaped dots. */
function endOfEscapes(words: readonly Word[], index: number): number {
  while (isEscaped(words[index + 1])) index++;
  return index;
}

function escapedKeys(words: readonly Word[]): IntendedKey[] {
  return words.flatMap((word, index) =>
    !isEscaped(word) && isEscaped(words[index + 1]) ? [sure(index, endOfEscapes(words, index))] : [],
  );
}

/** Quotes around the whole name are a shell's, and say nothing about keys. */
export function isWhollyQuoted(words: readonly Word[]): boolean {
  const closed = words.findIndex(({ closingQuote }) => closingQuote);
  return !!words[0]?.openingQuote && closed === words.length - 1;
}

function quotedKeys(words: readonly Word[]): IntendedKey[] {
  if (isWhollyQuoted(words)) return [];
  return words.flatMap((word, first) => {
    const last = word.openingQuote
      ? words.findIndex((other, index) => index >= first && other.closingQuote)
      : -1;
    return last < 0 ? [] : [sure(first, last)];
  });
}

function flatMapKey(words: readonly Word[], chart: string | undefined): IntendedKey[] {
  const paths = chart !== undefined && Object.hasOwn(FLAT_MAPS, chart) ? (FLAT_MAPS[chart] ?? []) : [];
  return paths.flatMap((path) => {
    const first = path.split(".").length;
    const key = words.slice(first);
    const isPlain = key.every(({ text, isIndexed }) => !isIndexed && !text.includes(HOLE));
    const fits = joinWords(words, 0, first - 1) === path && key.length > 1 && isPlain;
    return fits && !isMetadataMap(key[0]?.text ?? "") ? [sure(first, words.length - 1)] : [];
  });
}

/** A key of the form `domain/name`, as annotations, labels and extended resources have. */
function qualifiedKey(words: readonly Word[]): IntendedKey[] {
  const slash = words.findIndex(({ text }) => text.indexOf("/") > 0);
  if (slash < 0) return [];
  const map = metadataMapBefore(words, slash);
  const firstPossible =
    words.findLastIndex(
      ({ text, isIndexed }, index) => index < slash && (isIndexed || !isDomainLabel(text)),
    ) + 1;
  const starts = words.map((_, index) => index).slice(Math.max(map + 1, firstPossible), slash + 1);
  const domainFrom = (start: number): string => joinWords(words, start, slash).split("/")[0] ?? "";
  // Below a map of strings all the rest is the key. Elsewhere it can have keys of its own.
  const last =
    map >= 0 && !words.slice(slash).some(({ isIndexed }) => isIndexed)
      ? words.length - 1
      : endOfEscapes(words, slash);

  const known = starts.find((start) => findAnnotation(joinWords(words, start, words.length - 1)));
  if (known !== undefined) return [sure(known, words.length - 1)];
  const [first = slash] = starts;
  if (map >= 0) {
    const isGrouped = METADATA_GROUPS.has(words[first]?.text ?? "") || !!words[first]?.text.includes(HOLE);
    const looksRight =
      first < slash && escapedKeys(words).some((key) => key.first === first + 1 && key.last >= slash);
    const isDoubtful =
      isGrouped &&
      !isKnownAnnotationDomain(domainFrom(first)) &&
      (looksRight || (first === slash - 1 && !endsDomain(words[slash])));
    return [{ first, last, confidence: isDoubtful ? "possible" : "sure" }];
  }

  if (first === slash || !endsDomain(words[slash])) return [];
  const afterMap = starts.findLast(
    (start) => start < slash && QUALIFIED_NAME_MAPS.has(words[start - 1]?.text ?? ""),
  );
  const start = afterMap ?? starts.find((index) => isKnownAnnotationDomain(domainFrom(index)));
  if (isEscaped(words[slash]) && afterMap === undefined) return [];
  if (start !== undefined)
    return [{ first: start, last, confidence: afterMap === undefined ? "likely" : "sure" }];
  return [{ first: slash - 1, last, confidence: first === slash - 1 ? "sure" : "likely" }];
}

/** The index of the annotations, labels or selector map that holds a word, or -1. */
function metadataMapBefore(words: readonly Word[], limit: number): number {
  const maps = words.flatMap(({ text, isIndexed }, index) =>
    index < limit && !isIndexed && isMetadataMap(text) ? [index] : [],
  );
  const separated = maps.findLast((index) => !isEscaped(words[index + 1]));
  // A map's name deep inside an escaped key is part of that key, unless the whole path was escaped.
  const isPath = (index: number): boolean =>
    !isEscaped(words[index]) || words.slice(1, index + 1).every(isEscaped);
  return separated ?? maps.find(isPath) ?? -1;
}

function isDomainLabel(text: string): boolean {
  return /^[a-z0-9-]+$/.test(text.replaceAll(HOLE, "x"));
}

function endsDomain(word: Word | undefined): boolean {
  return TOP_LEVEL_DOMAINS.has(word?.text.split("/")[0] ?? "");
}

function fileKeys(words: readonly Word[]): IntendedKey[] {
  return words.flatMap((word, index): IntendedKey[] => {
    const name = joinWords(words, index, index + 1);
    if (word.isIndexed || isEscaped(word) || !FILE_EXTENSIONS.has(words[index + 1]?.text ?? "")) return [];
    const key = sure(index, endOfEscapes(words, index + 1));
    if (name === "grafana.ini") return [key, ...iniSection(words, index + 2)];
    const isFile = FILE_NAME_KEYS.has(name) || /^files$|[a-z]Files$/.test(words[index - 1]?.text ?? "");
    return [isFile ? key : { ...key, confidence: "possible" }];
  });
}

/** An ini file has two levels, so in `auth.google.enabled` the section is `auth.google`. */
function iniSection(words: readonly Word[], first: number): IntendedKey[] {
  const rest = words.slice(first);
  const isPlain = rest.every(({ text, isIndexed }) => !isIndexed && !text.includes(HOLE));
  return rest.length > 2 && isPlain && !isEscaped(rest.at(-1)) ? [sure(first, words.length - 2)] : [];
}

/** A key without a slash, such as `podLabels.app.version`. */
function metadataKey(words: readonly Word[]): IntendedKey[] {
  const map = metadataMapBefore(words, words.length - 1);
  const key = words.slice(map + 1);
  if (map < 0 || key.some(({ text, isIndexed }) => isIndexed || text.includes("/"))) return [];
  const isFlat = isFlatMetadataMap(words[map]?.text ?? "", words[map - 1]?.text);
  if (isEscaped(key[0]) ? !isFlat : key.length < 2) return [];
  const mayBePath =
    METADATA_GROUPS.has(key[0]?.text.toLowerCase() ?? "") ||
    key.some(({ text }) => text.includes(HOLE) || /^(enabled|create|key|value|name)$/.test(text));
  const isDomain = key.length > 1 && [key[0], key.at(-1)].some(endsDomain);
  return [
    {
      first: map + 1,
      last: words.length - 1,
      confidence: (isFlat && !mayBePath) || (isDomain && key.length > 2) ? "sure" : "possible",
    },
  ];
}
