import { distance } from "fastest-levenshtein";
import { ANY_MEMBER, type ChartReads } from "../../charts/analysis/reads.js";
import { compareVersions } from "../../charts/version.js";
import type { KeyMove } from "../../helm/edit/key-move.js";
import type { Release } from "../../helm/release.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { nodeAt, startsWithPath } from "../../helm/values/tree.js";
import { renamesIn, RETIREMENTS } from "../../knowledge/retired-charts.js";
import { nearest } from "../../text/nearest.js";
import { isSwitchedOn } from "./effective-values.js";
import type { KnownChart } from "./known-chart.js";

type Keys = readonly string[];

export interface Suggestion extends KeyMove {
  /** No other key fits as well, and the value can move as it is. */
  readonly isSure: boolean;
}

const MAX_SUGGESTIONS = 3;
/** So many sections have these that a match of the name alone says nothing. */
const GENERIC_KEYS = /^(enabled?|create|name|type|key|value|port|path|host|url|tag|version|size|config)$/;

/** The keys that an unread one may be meant as, best first. `leaves` are the paths written at or below it. */
export function nearestKeys(
  release: Release,
  known: KnownChart,
  from: Keys,
  leaves: readonly ValuesPath[],
): Suggestion[] {
  const renamed = renamedTo(known, from);
  // A rename of a whole section can change the keys inside it too.
  if (renamed) return [{ from, to: renamed, isSure: leaves.every((leaf) => leaf.length === from.length) }];
  const fits = (to: Keys) => {
    const readings = leaves.map((leaf) => known.reads.lookup([...to, ...leaf.slice(from.length)]));
    const takesValue = !leaves.some((leaf) => leaf.length === from.length) || !isSection(known, to);
    return takesValue && readings.filter(({ status }) => status !== "unread").length > leaves.length / 2;
  };
  const ranked = cachedCandidates(known, from)
    .filter(({ to }) => !(to.length === from.length && startsWithPath(to, from)) && fits(to))
    .map(({ to, cost }) => ({ to, cost: cost + tieBreak(release, known, to) }))
    .toSorted((a, b) => a.cost - b.cost);
  const best = ranked.filter(({ cost }) => cost === ranked[0]?.cost);
  const distinct = [...new Map(best.map(({ to }) => [to.join("\0"), to])).values()];
  if (distinct.length > MAX_SUGGESTIONS) return [];
  return distinct.map((to) => ({
    from,
    to,
    isSure: distinct.length === 1 && (ranked[0]?.cost ?? 0) < GUESS,
  }));
}

/** Of keys that are as near, one in a section that is on wins, and then one in a section that the release sets. */
function tieBreak(release: Release, { defaults }: KnownChart, to: Keys): number {
  return (
    (isSwitchedOn(release, defaults, to) ? 0 : 0.2) + (nodeAt(release.values, to.slice(0, -1)) ? 0 : 0.1)
  );
}

function isSection({ reads, defaults }: KnownChart, path: Keys): boolean {
  return reads.keysAt(path).length > 0 && (defaults.at(path)?.keys.size ?? 0) > 0;
}

function renamedTo({ chart, reads }: KnownChart, from: Keys): Keys | undefined {
  const { name, version } = chart.metadata;
  const records = RETIREMENTS.filter((record) => (record.successor ?? record).chart === name).filter(
    (record) => !record.from_version || compareVersions(version, record.from_version) >= 0,
  );
  return renamesIn(records)
    .find(
      (rename) => rename.from === from.join(".") && reads.lookup(rename.to.split(".")).status !== "unread",
    )
    ?.to.split(".");
}

/** From this cost on, a key is offered but not applied unasked. */
const GUESS = 10;

interface Candidate {
  readonly to: Keys;
  readonly cost: number;
}

const candidatesByReads = new WeakMap<ChartReads, Map<string, Candidate[]>>();

/** The search covers all of a chart's keys, and each keystroke asks about the same ones. */
function cachedCandidates(known: KnownChart, from: Keys): Candidate[] {
  const cache = candidatesByReads.get(known.reads) ?? new Map<string, Candidate[]>();
  const found = cache.get(from.join("\0")) ?? [...candidates(known, from)];
  candidatesByReads.set(known.reads, cache.set(from.join("\0"), found));
  return found;
}

function* candidates(known: KnownChart, from: Keys): Generator<Candidate> {
  const [parents, key = ""] = [from.slice(0, -1), from.at(-1)];
  const sibling = nearest(key, known.reads.keysAt(parents));
  if (sibling && isSlip(key, sibling)) yield { to: [...parents, sibling], cost: 0 };

  const words = wordsOf(key);
  const ownWords = words.filter((word) => !wordsOf(known.chart.metadata.name).includes(word));
  for (const to of namedPaths(known.reads)) {
    const [home, name = ""] = [to.slice(0, -1), to.at(-1)];
    const apart = levelsApart(parents, home);
    const isGeneric = GENERIC_KEYS.test(key);
    if (name === key) {
      // A section that is left out or added is a slip, while another section is another setting.
      if (
        apart !== undefined &&
        (!isGeneric || (apart === 1 && home.length > 0 && home.length > parents.length))
      )
        yield { to, cost: 1 + apart + (home.length < parents.length && !isWrapper(parents, to) ? GUESS : 0) };
      continue;
    }
    if (isGeneric) continue;
    if (apart !== undefined && sameWords(words, wordsOf(name))) yield { to, cost: 1.5 + apart * 2 };
    else if (apart === 1 && Math.abs(key.length - name.length) <= 2 && isSlip(key, name))
      yield { to, cost: GUESS + 2 };
    else if (apart === 1 && ownWords.length < words.length && sameWords(ownWords, wordsOf(name)))
      yield { to, cost: 6 };
    else if (to.length > 1 && words.length > 1 && sameWords(words, to.slice(-2).flatMap(wordsOf)))
      yield { to, cost: 2.5 + (levelsApart(parents, to.slice(0, -2)) ?? GUESS) * 2 };
  }
}

/** Whether the levels that a move drops repeat a name, or there is only one of them. */
function isWrapper(parents: Keys, to: Keys): boolean {
  return parents.length === to.length || parents.every((parent) => to.includes(parent));
}

/** A few letters of a long key, or one of a short one. More make it another word: `minReplicas`, `maxReplicas`. */
function isSlip(key: string, other: string): boolean {
  const [a, b] = [wordsOf(key), wordsOf(other)];
  if (a.join("") === b.join("")) return true;
  if (key.length < 3 || nearest(key, [other]) === undefined) return false;
  if (a.length !== b.length) return distance(key.toLowerCase(), other.toLowerCase()) <= 2;
  return a.every((word, index) => nearest(word, b.slice(index, index + 1)) !== undefined);
}

/** How many levels one path has more than the other, if it has all of the other's in order. */
function levelsApart(a: Keys, b: Keys): number | undefined {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  const matched = long.reduce((count, step) => count + Number(step === short[count]), 0);
  return matched === short.length ? long.length - short.length : undefined;
}

const wordsByKey = new Map<string, string[]>();

/** In the singular, so that `replicas` and `replicaCount` have the same. */
function wordsOf(key: string): string[] {
  const words =
    wordsByKey.get(key) ??
    (key.match(/[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [])
      .map((word) => word.toLowerCase().replace(/(?<=..)s$/, ""))
      .filter((word, index) => index === 0 || word !== "count");
  if (wordsByKey.size > 50_000) wordsByKey.clear();
  wordsByKey.set(key, words);
  return words;
}

function sameWords(a: Keys, b: Keys): boolean {
  return (
    a.length > 0 &&
    a.length === b.length &&
    a.every((word) => b.includes(word)) &&
    b.every((word) => a.includes(word))
  );
}

const pathsByReads = new WeakMap<ChartReads, readonly Keys[]>();

function namedPaths(reads: ChartReads): readonly Keys[] {
  const paths = pathsByReads.get(reads) ?? [...reads.paths()].filter((path) => !path.includes(ANY_MEMBER));
  pathsByReads.set(reads, paths);
  return paths;
}
