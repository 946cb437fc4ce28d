import type { ChartDefaults, DefaultKey, PlainValue } from "../../charts/defaults.js";
import type { Release } from "../../helm/release.js";
import { nodeAt } from "../../helm/values/tree.js";
import { effectiveValue, isTruthy } from "../../rules/chart-values/effective-values.js";
import { isFields } from "../../text/json.js";

/** A side is undefined where that version lacks the key. */
export interface DefaultChange {
  readonly path: readonly string[];
  readonly from: PlainValue | undefined;
  readonly to: PlainValue | undefined;
}

/** Those that reach the release: not overridden by it, and not in a section that stays switched off. */
export function changedDefaults(
  release: Release,
  before: ChartDefaults,
  after: ChartDefaults,
): DefaultChange[] {
  function* changesAt(
    path: readonly string[],
    old: DefaultKey | undefined,
    current: DefaultKey | undefined,
  ): Generator<DefaultChange> {
    const own = nodeAt(release.values, path);
    if (own && own.kind !== "map") return;
    const [from, to] = [old?.value, current?.value];
    if (![from, to].every((value) => isFields(value) || isEmpty(value))) {
      const isNewAndOff = (from === undefined || to === undefined) && !isTruthy(from ?? to);
      if (!isNewAndOff && !isSame(from, to)) yield { path, from, to };
      return;
    }
    const isOff = (key: DefaultKey | undefined, defaults: ChartDefaults): boolean =>
      !key || effectiveValue(release, defaults, [...path, "enabled"])?.value === false;
    if (path.length > 0 && isOff(old, before) && isOff(current, after)) return;
    for (const name of new Set([...(current?.keys.keys() ?? []), ...(old?.keys.keys() ?? [])]))
      yield* changesAt([...path, name], old?.keys.get(name), current?.keys.get(name));
  }
  return [...changesAt([], before.root, after.root)];
}

/** Charts spell "nothing" in all of these ways, and switch between them without meaning anything. */
function isEmpty(value: unknown): boolean {
  return (value ?? "") === "" || (Array.isArray(value) && value.length === 0);
}

function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (!isFields(a) || !isFields(b)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
}
