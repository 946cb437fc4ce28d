import { distance } from "fastest-levenshtein";
import { ANY_MEMBER, type ChartReads } from "../../charts/analysis/reads.js";
import { startsWithPath } from "../../helm/values/tree.js";
import { nearest } from "../../text/nearest.js";
import type { KnownChart } from "./known-chart.js";

export type Keys = readonly string[];

/** So many sections have these that a match of the name alone says nothing. */
const GENERIC_KEYS = /^(enabled?|create|name|type|key|value|port|path|host|url|tag|version|size|config)$/;

/** From this cost on, a key is offered but not applied unasked. */
export const GUESS = 10;

interface Candidate {
  readonly to: Keys;
  readonly cost: number;
}

const candidatesByReads = new WeakMap<ChartReads, Map<string, Candidate[]>>();

/** The chart's keys that resemble a path. Cached, since each keystroke asks about the same ones. */
export function candidatesFor(known: KnownChart, from: Keys): Candidate[] {
  const cache = candidatesByReads.get(known.reads) ?? new Map<string, Candidate[]>();
  const found = cache.get(from.join("\0")) ?? [...candidates(known, from)];
  candidatesByReads.set(known.reads, cache.set(from.join("\0"), found));
  return found;
}

function* candidates(known: KnownChart, from: Keys): Generator<Candidate> {
  const [parents, key = ""] = [from.slice(0, -1), from.at(-1)];
  const sibling = nearest(key, known.reads.keysAt(parents));
  if (sibling && isSlip(key, sibling)) yield { to: [...parents, sibling], cost: 0 };

  const isGeneric = GENERIC_KEYS.test(key);
  const words = wordsOf(key);
  const ownWords = words.filter((word) => !wordsOf(known.chart.metadata.name).includes(word));
  for (const to of namedPaths(known.reads)) {
    const [home, name = ""] = [to.slice(0, -1), to.at(-1)];
    const apart = levelsApart(parents, home);
    const add = (cost: number): Candidate[] => {
      const doubt = doubtOfMove(known, parents, home);
      return doubt === undefined ? [] : [{ to, cost: cost + doubt }];
    };
    if (name === key) {
      // A section that is left out or added is a slip, while another section is another setting.
      if (apart === undefined) continue;
      if (!isGeneric) yield* add(1 + apart);
      else if (apart === 1 && home.length > parents.length)
        yield* add(/^enabled?$/.test(key) && startsWithPath(home, parents) ? 2 + GUESS : 2);
      continue;
    }
    if (isGeneric) continue;
    if (apart !== undefined && sameWords(words, wordsOf(name))) yield* add(1.5 + apart * 2);
    else if (apart === 0 && words.length > 1 && sameWords(words, wordsOf(name).slice(1)))
      yield { to, cost: GUESS + 1 };
    else if (apart === 1 && Math.abs(key.length - name.length) <= 2 && isSlip(key, name))
      yield { to, cost: GUESS + 2 };
    else if (apart === 1 && ownWords.length < words.length && sameWords(ownWords, wordsOf(name)))
      yield { to, cost: 6 };
    else if (to.length > 1 && words.length > 1 && sameWords(words, to.slice(-2).flatMap(wordsOf)))
      yield { to, cost: 2.5 + (levelsApart(parents, to.slice(0, -2)) ?? GUESS) * 2 };
  }
}

/** The chart's keys with the same levels in another order: `images.backend.tag` for `backend.image.tag`. */
export function reorderings({ reads }: KnownChart, from: Keys): Keys[] {
  const isSameKey = (a = "", b = "") => a === b || sameWords(wordsOf(a), wordsOf(b));
  return namedPaths(reads).filter(
    (to) =>
      to.length === from.length &&
      to.at(-1) === from.at(-1) &&
      !isSameKey(to[0], from[0]) &&
      sameWords(from.flatMap(wordsOf), to.flatMap(wordsOf)),
  );
}

/** What a move between sections adds to the cost. Undefined where the setting there is plainly another one. */
function doubtOfMove(known: KnownChart, parents: Keys, home: Keys): number | undefined {
  const levels = home.length - parents.length;
  if (levels === 0) return 0;
  if (levels < 0) {
    // The setting of an optional part is not that of the whole.
    const isOptional = !!known.defaults.at([...parents, "enabled"]);
    const isRepeat = parents.every((parent) => home.includes(parent));
    return isRepeat || (levels === -1 && !isOptional) ? 0 : GUESS;
  }
  const isInside = parents.length > 0 && startsWithPath(home, parents);
  if (!isInside) return levels > 2 ? GUESS : 0;
  const hasImage = (depth: number) => known.reads.keysAt(home.slice(0, depth)).includes("image");
  const isOtherContainer =
    hasImage(parents.length) && home.some((_, index) => index >= parents.length && hasImage(index + 1));
  if (levels > 2 || isOtherContainer) return undefined;
  return levels > 1 ? GUESS : 0;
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
