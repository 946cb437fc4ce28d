import type { Condition, RemovedValue, RequiredValue, Site } from "./chart-reads.js";
import type { ReadNode } from "./read-node.js";

/** A call of `required` or `fail`, or a remark in NOTES.txt, with the conditions under which it is reached. */
export interface Demand {
  readonly kind: "required" | "fail" | "note";
  /** The argument of `required`. */
  readonly node?: ReadNode;
  readonly message: string | undefined;
  readonly guards: readonly Guard[];
}

/** Undefined for a condition that is not understood. */
export type Guard =
  | { readonly node: ReadNode; readonly state: "truthy" | "falsy" | "present"; readonly site: Site }
  | undefined;

export const SAYS_GONE = /\b(removed|renamed|moved|replaced|no longer)\b/i;
/** What is merely deprecated still works, unless the chart refuses it. */
const SAYS_DEPRECATED = /\bdeprecated\b/i;

export function requiredValues(demands: readonly Demand[]): RequiredValue[] {
  const found = demands.flatMap(({ kind, node, message, guards }): RequiredValue[] => {
    const last = guards.at(-1);
    const missing = kind === "fail" && last?.state === "falsy" ? last.node : node;
    const path = missing?.path();
    return path ? [{ path, message, conditions: conditionsOf(node ? guards : guards.slice(0, -1)) }] : [];
  });
  return uniqueBy(found, ({ path, conditions }) => JSON.stringify([path, conditions]));
}

function conditionsOf(guards: readonly Guard[]): Condition[] | undefined {
  const conditions: Condition[] = [];
  for (const guard of guards) {
    const path = guard?.node.path();
    if (!guard || !path || guard.state === "present") return undefined;
    conditions.push({ path, truthy: guard.state === "truthy" });
  }
  return uniqueBy(conditions, (condition) => JSON.stringify(condition));
}

/** `sitesOf` gives every place where the value at a node is used, or undefined when some are not known. */
export function removedValues(
  demands: readonly Demand[],
  sitesOf: (node: ReadNode) => readonly Site[] | undefined,
): RemovedValue[] {
  const notices = demands.flatMap(({ kind, message, guards }) => {
    const guard = guards.at(-1);
    const path = guard?.node.path();
    if (kind === "required" || !guard || !path || guard.state === "falsy" || !message) return [];
    // Under any other condition it is a combination that is refused, not the key.
    const isAlone = guards.slice(0, -1).every((outer) => outer && outer.state !== "falsy");
    const isGone = SAYS_GONE.test(message) || SAYS_DEPRECATED.test(message);
    return isAlone && isGone ? [{ ...guard, path, message, fails: kind === "fail" }] : [];
  });
  const isNotice = (node: ReadNode, { file, offset }: Site) =>
    notices.some(
      (notice) => notice.node === node && notice.site.file === file && notice.site.offset === offset,
    );
  const removed = notices.filter(({ node }) => sitesOf(node)?.every((site) => isNotice(node, site)));
  return uniqueBy(removed, ({ node }) => String(node.id)).map(({ path, message, fails }) => ({
    path,
    message,
    fails,
  }));
}

export function uniqueDemands(demands: readonly Demand[]): Demand[] {
  return uniqueBy(demands, ({ kind, node, message, guards }) =>
    [kind, node?.id, message, ...guards.map((guard) => guard && `${guard.node.id}${guard.state}`)].join(),
  );
}

function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}
