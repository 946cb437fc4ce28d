import { compareVersions } from "../../charts/version.js";
import type { KeyMove } from "../../helm/edit/key-move.js";
import type { Release } from "../../helm/release.js";
import { nodeAt, startsWithPath, type Visit } from "../../helm/values/tree.js";
import { renamesIn, RETIREMENTS } from "../../knowledge/retired-charts.js";
import { isSwitchedOn } from "./effective-values.js";
import { candidatesFor, GUESS, type Keys, reorderings } from "./key-candidates.js";
import type { KnownChart } from "./known-chart.js";
import { fitsKindAt } from "./value-kind.js";

export interface Suggestion extends KeyMove {
  /** No other key fits as well, and the value can move as it is. */
  readonly isSure: boolean;
}

const MAX_SUGGESTIONS = 3;

/** The keys that an unread one may be meant as, best first. `leaves` are what is written at or below it. */
export function nearestKeys(
  release: Release,
  known: KnownChart,
  from: Keys,
  leaves: readonly Visit[],
): Suggestion[] {
  const movedTo = (to: Keys) =>
    leaves.map(({ path, node }) => ({ node, path: [...to, ...path.slice(from.length)] }));
  const keepsKind = (to: Keys) => movedTo(to).every(({ path, node }) => fitsKindAt(known, path, node));
  const renamed = renamedTo(known, from);
  if (renamed) {
    // A rename of a whole section can change the keys inside it too.
    const isLeaf = leaves.every(({ path }) => path.length === from.length);
    return [{ from, to: renamed, isSure: isLeaf && keepsKind(renamed) }];
  }
  const isRead = (to: Keys) => {
    const readings = movedTo(to).map(({ path }) => known.reads.lookup(path));
    const takesValue = !leaves.some(({ path }) => path.length === from.length) || !isSection(known, to);
    return takesValue && readings.filter(({ status }) => status !== "unread").length > leaves.length / 2;
  };
  const candidates = candidatesFor(known, from)
    .filter(({ to }) => !(to.length === from.length && startsWithPath(to, from)) && isRead(to))
    .map((each) => ({ ...each, isOn: isSwitchedOn(release, known.defaults, each.to) }))
    // A far key is no help where it is switched off, or has a value of its own.
    .filter(
      ({ to, cost, isOn }) => cost < GUESS || (isOn && (nodeAt(release.values, to)?.kind ?? "map") === "map"),
    );
  // Of keys that are as near, one in a section that is on wins, and a key at the top is meant for all parts.
  const tied = cheapest(
    candidates,
    ({ to, cost, isOn }) => cost + (isOn ? 0 : 0.2) - (isGlobal(from, to) ? 0.1 : 0),
  );
  const distinct = [...new Map(tied.map((each) => [each.to.join("\0"), each])).values()];
  // What else the release sets is only a clue, which an earlier fix may have planted.
  const best = cheapest(distinct, ({ to }) => (nodeAt(release.values, to.slice(0, -1)) ? 0 : 1));
  if (best.length > MAX_SUGGESTIONS) return [];
  return best.map(({ to, cost, isOn }) => {
    const entersOffSection = !isOn && to.length > from.length && to.at(-1) === from.at(-1);
    return { from, to, isSure: distinct.length === 1 && cost < GUESS && !entersOffSection && keepsKind(to) };
  });
}

/** A move for each leaf, where the chart has every one of them with its levels in another order. */
export function reorderedKeys(known: KnownChart, leaves: readonly Visit[]): Suggestion[] | undefined {
  const moves: Suggestion[] = [];
  for (const { path: from, node } of leaves) {
    if (from.length < 3 || !from.every((step) => typeof step === "string")) return undefined;
    const [to, ...others] = reorderings(known, from);
    if (!to || others.length > 0) return undefined;
    moves.push({ from, to, isSure: fitsKindAt(known, to, node) });
  }
  return moves;
}

function cheapest<Item>(items: readonly Item[], costOf: (item: Item) => number): Item[] {
  const lowest = items.reduce((least, item) => Math.min(least, costOf(item)), Infinity);
  return items.filter((item) => costOf(item) === lowest);
}

function isGlobal(from: Keys, [first, ...rest]: Keys): boolean {
  return first === "global" && startsWithPath(rest, from);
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
