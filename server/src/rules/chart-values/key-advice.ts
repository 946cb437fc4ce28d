import { moveKeys } from "../../helm/edit/move.js";
import type { Release } from "../../helm/release.js";
import type { ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { formatPath, nodeAt, startsWithPath, type Visit } from "../../helm/values/tree.js";
import type { ProposedFix } from "../rule.js";
import { quotedPath } from "../values/documents.js";
import type { KnownChart } from "./known-chart.js";
import { nearestKeys, reorderedKeys, type Suggestion } from "./nearest-key.js";
import type { UnreadKey } from "./unread-keys.js";

export interface KeyAdvice {
  /** A sentence that names the right key. */
  readonly remedy: string;
  /** The keys that it names. */
  readonly targets: string;
  readonly fixes: readonly ProposedFix[];
  /** The right keys have the same values, so nothing is lost. */
  readonly isRedundant: boolean;
  /** The paths that its values would get. */
  readonly destinations: readonly string[];
}

/** Where an unread key, or the keys inside it, belong. Undefined where nothing is near. */
export function adviceFor(
  release: Release,
  known: KnownChart,
  { input, path, leaves }: UnreadKey,
): KeyAdvice | undefined {
  const paths = leaves.map((leaf) => leaf.path);
  const reordered = reorderedKeys(known, leaves);
  const plans = reordered ? [reordered] : plansFor(release, known, path, leaves);
  const [first] = plans[0] ?? [];
  if (!first) return undefined;

  const moved = (plan: readonly Suggestion[], leaf: ValuesPath) => {
    const move = plan.find(({ from }) => startsWithPath(leaf, from));
    return move && [...move.to, ...leaf.slice(move.from.length)];
  };
  const rival = (plan: readonly Suggestion[], leaf: ValuesPath) => {
    const place = moved(plan, leaf);
    return place && nodeAt(release.values, place);
  };
  // A level that only has to go is best shown by a key below it.
  const shown = (move: Suggestion) =>
    (startsWithPath(move.from, move.to) && moved([move], paths[0] ?? [])) || move.to;
  const targets = plans.flatMap(([move]) => (move ? [quotedPath(shown(move))] : [])).join(" or ");
  const inner = first.from.length === path.length ? undefined : quotedPath(first.from);
  const isRedundant = plans.some((plan) => leaves.every((leaf) => isSame(leaf.node, rival(plan, leaf.path))));
  const isSure = plans.length === 1 && plans.flat().every((move) => move.isSure);
  return {
    isRedundant,
    targets,
    destinations: plans.flatMap((plan) => paths.map((leaf) => formatPath(moved(plan, leaf) ?? leaf))),
    remedy: isRedundant
      ? `It reads ${targets}, which is set too, so remove this one.`
      : isSure
        ? `It reads ${targets}${inner ? ` instead of ${inner}` : ""}.`
        : `The nearest${inner ? ` to ${inner}` : ""} that it reads is ${targets}.`,
    fixes: plans
      .filter((plan) => !paths.some((leaf) => rival(plan, leaf)))
      .map((plan) => ({
        title: titleOf(path, plan),
        safe: false,
        activates: true,
        preferred: isSure,
        edits: moveKeys(release, input, plan),
      })),
  };
}

function isSame(node: ValuesNode, other: ValuesNode | undefined): boolean {
  if (node.kind !== other?.kind) return false;
  return node.kind !== "scalar" || other.kind !== "scalar" || String(node.value) === String(other.value);
}

/** Alternatives, each a list of moves. A section without a near key is taken apart. */
function plansFor(
  release: Release,
  known: KnownChart,
  path: ValuesPath,
  leaves: readonly Visit[],
): Suggestion[][] {
  if (!path.every((step) => typeof step === "string")) return [];
  const own = nearestKeys(release, known, path, leaves);
  if (own.length > 0) return own.map((suggestion) => [suggestion]);
  const children = [...new Set(leaves.flatMap((leaf) => leaf.path[path.length] ?? []))].map((step) =>
    plansFor(
      release,
      known,
      [...path, step],
      leaves.filter((leaf) => leaf.path[path.length] === step),
    ),
  );
  if (children.length === 1) return children.flat();
  const moves = children.flatMap((plans) => (plans.length === 1 ? plans.flat() : []));
  return moves.length > 0 ? [moves] : [];
}

function titleOf(path: ValuesPath, [first, ...others]: readonly Suggestion[]): string {
  if (!first || others.length > 0)
    return `Move ${others.length + 1} keys of ${quotedPath(path)} to where the chart reads them`;
  return `Change ${quotedPath(first.from)} to ${quotedPath(first.to)}`;
}
