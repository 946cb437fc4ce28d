import type { ChartDefaults } from "../../charts/defaults.js";
import type { Release } from "../../helm/release.js";
import type { ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { mayBeSet, nodeAt, startsWithPath, walk } from "../../helm/values/tree.js";
import { writtenValues } from "../../helm/values/written.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { asFields, isFields } from "../../text/json.js";

/** A release's value over the chart's default, as templates get it. Unknown values are null. */
export function overDefault(node: ValuesNode | undefined, fallback: unknown): unknown {
  if (!node) return fallback;
  if (node.kind === "unknown") return null;
  if (node.kind === "scalar") return typeof node.value === "bigint" ? Number(node.value) : node.value;
  if (node.kind === "list") return node.items.map((item) => overDefault(item, undefined));
  const merged = new Map(Object.entries(asFields(fallback)));
  for (const [key, member] of node.members) {
    // A null removes a default. What becomes of another depends on Helm's version.
    if (isNull(member.node) && merged.has(key)) merged.delete(key);
    else merged.set(key, overDefault(member.node, merged.get(key)));
  }
  return Object.fromEntries(merged);
}

/** What templates find at a path. Undefined where the code does not settle that. */
export function effectiveValue(
  release: Release,
  defaults: ChartDefaults | undefined,
  path: ValuesPath,
): { readonly value: unknown } | undefined {
  if (isUnsettled(release, path)) return undefined;
  const isReplaced = path.some(
    (_, depth) => (nodeAt(release.values, path.slice(0, depth))?.kind ?? "map") !== "map",
  );
  return {
    value: overDefault(nodeAt(release.values, path), isReplaced ? undefined : defaults?.at(path)?.value),
  };
}

/** Whether the value at a path, or a part of it, is unknown, a placeholder, or given in only some branches. */
export function isUnsettled(release: Release, path: ValuesPath): boolean {
  const node = nodeAt(release.values, path);
  if (node ? [...walk(node)].some((visit) => isVague(visit.node)) : mayBeSet(release.values, path))
    return true;
  const holders = path.map((_, depth) => nodeAt(release.values, path.slice(0, depth)));
  if (!node && holders.some((holder) => holder && hasMark(holder, Mark.placeholder))) return true;
  return writtenValues(release).some(
    (visit) =>
      !visit.node.input.certain &&
      (startsWithPath(visit.path, path) || (startsWithPath(path, visit.path) && isVague(visit.node))),
  );
}

function isVague(node: ValuesNode): boolean {
  return (
    node.kind === "unknown" || (node.kind !== "scalar" && !!node.open) || hasMark(node, Mark.placeholder)
  );
}

export function isNull(node: ValuesNode | undefined): boolean {
  return node?.kind === "scalar" && node.value === null;
}

/** As a Go template's `if` has it. */
export function isTruthy(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0;
  return isFields(value) ? Object.keys(value).length > 0 : Boolean(value);
}

/** Whether no section around a path is, or may be, switched off by its `enabled` or `create`. */
export function isSwitchedOn(release: Release, defaults: ChartDefaults, path: ValuesPath): boolean {
  return path.every((_, depth) =>
    ["enabled", "create"].every((name) => {
      const toggle = [...path.slice(0, depth), name];
      if (!defaults.at(toggle) && !nodeAt(release.values, toggle)) return true;
      return isTruthy(effectiveValue(release, defaults, toggle)?.value);
    }),
  );
}
