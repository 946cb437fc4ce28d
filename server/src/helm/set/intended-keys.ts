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
import { MAX_STEPS } from "./statements.js";
import { isEscaped, joinWords, type Word } from "./words.js";

/** Words that the author means as one key. */
export interface IntendedKey {
  readonly first: number;
  readonly last: number;
  /** `likely` is one key, but where it starts is a guess. `possible` may as well be a path. */
  readonly confidence: "sure" | "likely" | "possible";
}

/** Reads a `set` name as its author meant it. Only `possible` keys overlap, and any may be written correctly already. */
export function intendedKeys(
  words: readonly Word[],
  chartName: string | undefined,
  chart?: Chart,
): IntendedKey[] {
  if (words.length > MAX_STEPS) return [];
  if (words.some(({ text }) => text === "")) return escapedKeys(words);
  const { dotted, known } = chart ? chartKeys(words, chart) : { dotted: [], known: 0 };
  // In the order of how much each reading proves. A guess cannot start in what the chart has as a path.
  const guesses = [flatMapKey(words, chartName), qualifiedKey(words), fileKeys(words), metadataKey(words)]
    .flat()
    .filter(({ last }) => last >= known)
    .map((key) => ({ ...key, first: Math.max(key.first, known) }));
  const readings = [...quotedKeys(words), ...dotted.map(({ first, last }) => sure(first, last)), ...guesses];
  const firm = readings.filter(({ confidence }) => confidence !== "possible");
  const possible = readings.filter(({ confidence }) => confidence === "possible");
  return [...withoutOverlaps([...firm, ...escapedKeys(words)]), ...possible];
}

/** Of two keys that share a word, the earlier in the list stays. */
function withoutOverlaps(keys: readonly IntendedKey[]): IntendedKey[] {
  const kept: IntendedKey[] = [];
  for (const key of keys) {
    if (!kept.some((other) => key.first <= other.last && other.first <= key.last)) kept.push(key);
  }
  return kept;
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

/** Wholly known, and without a list index. */
function isPlain({ text, isIndexed }: Word): boolean {
  return !isIndexed && !text.includes(HOLE);
}

function flatMapKey(words: readonly Word[], chart: string | undefined): IntendedKey[] {
  const paths = chart !== undefined && Object.hasOwn(FLAT_MAPS, chart) ? (FLAT_MAPS[chart] ?? []) : [];
  return paths.flatMap((path) => {
    const first = path.split(".").length;
    const key = words.slice(first);
    const fits = joinWords(words, 0, first - 1) === path && key.length > 1 && key.every(isPlain);
    return fits && !isMetadataMap(key[0]?.text ?? "") ? [sure(first, words.length - 1)] : [];
  });
}

/** A key of the form `domain/name`, as annotations, labels and extended resources have. */
function qualifiedKey(words: readonly Word[]): IntendedKey[] {
  const slash = words.findIndex(({ text }) => text.indexOf("/") > 0);
  if (slash < 0) return [];
  const map = metadataMapBefore(words, slash);
  const starts = domainStarts(words, map, slash);
  const annotation = starts.find((start) => findAnnotation(joinWords(words, start, words.length - 1)));
  if (annotation !== undefined) return [sure(annotation, words.length - 1)];
  return map >= 0 ? [keyInMetadataMap(words, starts[0] ?? slash, slash)] : keyElsewhere(words, starts, slash);
}

/** The words at which the domain before the slash can start, from the left. */
function domainStarts(words: readonly Word[], map: number, slash: number): number[] {
  const lastNonLabel = words.findLastIndex(
    ({ text, isIndexed }, index) => index < slash && (isIndexed || !isDomainLabel(text)),
  );
  return [...words.keys()].slice(Math.max(map, lastNonLabel) + 1, slash + 1);
}

function isKnownDomain(words: readonly Word[], start: number, slash: number): boolean {
  const [domain = ""] = joinWords(words, start, slash).split("/");
  return isKnownAnnotationDomain(domain);
}

/** Below a map of strings all the rest is the key, unless its first word names a group of such maps. */
function keyInMetadataMap(words: readonly Word[], first: number, slash: number): IntendedKey {
  const hasIndex = words.slice(slash).some(({ isIndexed }) => isIndexed);
  const last = hasIndex ? endOfEscapes(words, slash) : words.length - 1;
  const firstWord = words[first]?.text ?? "";
  const mayBeGroup =
    (METADATA_GROUPS.has(firstWord) || firstWord.includes(HOLE)) && !isKnownDomain(words, first, slash);
  const isRestEscaped =
    first < slash && escapedKeys(words).some((key) => key.first === first + 1 && key.last >= slash);
  const lacksDomain = first === slash - 1 && !endsDomain(words[slash]);
  return { first, last, confidence: mayBeGroup && (isRestEscaped || lacksDomain) ? "possible" : "sure" };
}

/** Outside a map of strings, a key can have keys of its own, and only a domain shows where it starts. */
function keyElsewhere(words: readonly Word[], starts: readonly number[], slash: number): IntendedKey[] {
  const [first = slash] = starts;
  if (first === slash || !endsDomain(words[slash])) return [];
  const last = endOfEscapes(words, slash);
  const afterMap = starts.findLast(
    (start) => start < slash && QUALIFIED_NAME_MAPS.has(words[start - 1]?.text ?? ""),
  );
  // Charts group their tags, and an author who has escaped a whole domain knows where the key starts.
  const mayBeGroup =
    afterMap !== undefined && /tags$/i.test(words[afterMap - 1]?.text ?? "") && isEscaped(words[slash]);
  if (afterMap !== undefined && !mayBeGroup) return [sure(afterMap, last)];
  if (isEscaped(words[slash])) return [];
  const knownDomain = starts.find((start) => isKnownDomain(words, start, slash));
  if (knownDomain !== undefined) return [{ first: knownDomain, last, confidence: "likely" }];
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
  return rest.length > 2 && rest.every(isPlain) && !isEscaped(rest.at(-1))
    ? [sure(first, words.length - 2)]
    : [];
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
  const isDomain = key.length > 2 && [key[0], key.at(-1)].some(endsDomain);
  const isSure = (isFlat && !mayBePath) || isDomain;
  return [{ first: map + 1, last: words.length - 1, confidence: isSure ? "sure" : "possible" }];
}
