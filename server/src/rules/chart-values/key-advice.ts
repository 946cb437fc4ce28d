import { moveKeys } from "../../helm/edit/move.js";
import type { Release } from "../../helm/release.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { nodeAt } from "../../helm/values/tree.js";
import type { ProposedFix } from "../rule.js";
import { quotedPath } from "../values/documents.js";
import { startsWith } from "./effective-values.js";
import type { KnownChart } from "./known-chart.js";
import { nearestKeys, type Suggestion } from "./nearest-key.js";
import type { UnreadKey } from "./unread-keys.js";

export interface KeyAdvice {
  /** A sentence that names the right key. */
  readonly remedy: string;
  readonly fixes: readonly ProposedFix[];
  /** The right keys are set as well, so nothing is lost. */
  readonly isRedundant: boolean;
}

/** Where an unread key, or the keys inside it, belong. Undefined where nothing is near. */
export function adviceFor(
  release: Release,
  known: KnownChart,
  { input, path, leaves }: UnreadKey,
): KeyAdvice | undefined {
  const paths = leaves.map((leaf) => leaf.path);
  const plans = plansFor(known, path, paths);
  const [first] = plans[0] ?? [];
  if (!first) return undefined;

  const isTaken = ({ from, to }: Suggestion) =>
    paths.some(
      (leaf) => startsWith(leaf, from) && nodeAt(release.values, [...to, ...leaf.slice(from.length)]),
    );
  const isWhole = (plan: readonly Suggestion[]) =>
    paths.every((leaf) => plan.some(({ from }) => startsWith(leaf, from)));
  const targets = plans.flatMap(([move]) => (move ? [quotedPath(move.to)] : [])).join(" or ");
  const subject = first.from.length === path.length ? "" : ` instead of ${quotedPath(first.from)}`;
  const isRedundant = plans.some((plan) => isWhole(plan) && plan.every(isTaken));
  return {
    isRedundant,
    remedy: isRedundant
      ? `It reads ${targets}, which is set too, so remove this one.`
      : `It reads ${targets}${subject}.`,
    fixes: plans
      .filter((plan) => !plan.some(isTaken))
      .map((plan) => ({
        title: titleOf(path, plan),
        safe: false,
        activates: true,
        preferred: plans.length === 1 && plan.every(({ isSure }) => isSure),
        edits: moveKeys(release, input, plan),
      })),
  };
}

/** Alternatives, each a list of moves. A section without a near key is taken apart. */
function plansFor(known: KnownChart, path: ValuesPath, leaves: readonly ValuesPath[]): Suggestion[][] {
  if (!path.every((step) => typeof step === "string")) return [];
  const own = nearestKeys(known, path, leaves);
  if (own.length > 0) return own.map((suggestion) => [suggestion]);
  const children = [...new Set(leaves.flatMap((leaf) => leaf[path.length] ?? []))].map((step) =>
    plansFor(
      known,
      [...path, step],
      leaves.filter((leaf) => leaf[path.length] === step),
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
