import { formatNumber } from "./number.js";
import { HOLE } from "./text.js";
import type { ListValue, MapValue, StringValue, Value } from "./value.js";

/** Terraform's `==`. Undefined where only a plan can tell. */
export function equal(a: Value, b: Value): boolean | undefined {
  if (a.kind === "unknown" || b.kind === "unknown") return undefined;
  switch (a.kind) {
    case "null":
      return b.kind === "null";
    case "bool":
      return b.kind === "bool" && a.value === b.value;
    case "number":
      return (
        b.kind === "number" && a.value === b.value && (a.value === 0 || formatNumber(a) === formatNumber(b))
      );
    case "string":
      return b.kind === "string" && equalStrings(a, b);
    case "list":
      return b.kind === "list" && remembered(a, b, equalLists);
    case "map":
      return b.kind === "map" && remembered(a, b, equalMaps);
  }
}

/** Values share their parts, so a deep comparison without memory can take exponential time. */
const verdicts = new WeakMap<Value, WeakMap<Value, boolean | undefined>>();

function remembered<T extends Value>(a: T, b: T, compare: (a: T, b: T) => boolean | undefined) {
  let row = verdicts.get(a);
  if (!row) verdicts.set(a, (row = new WeakMap()));
  if (!row.has(b)) row.set(b, compare(a, b));
  return row.get(b);
}

function equalStrings({ text: a }: StringValue, { text: b }: StringValue): boolean | undefined {
  if (a.isKnown && b.isKnown) return a.chars === b.chars;
  if (!a.isKnown && !b.isKnown) return undefined;
  const [known, partial] = a.isKnown ? [a, b] : [b, a];
  return partial.chars.split(HOLE).every((piece) => known.chars.includes(piece)) ? undefined : false;
}

function equalLists(a: ListValue, b: ListValue): boolean | undefined {
  if (!!a.isSet !== !!b.isSet) return false;
  if (a.rest?.length || b.rest?.length) return undefined;
  if (a.items.length !== b.items.length) return false;
  return allEqual(a.items.map((item, index) => [item, b.items[index]]));
}

function equalMaps(a: MapValue, b: MapValue): boolean | undefined {
  if (a.rest?.length || b.rest?.length) return undefined;
  if (a.members.size !== b.members.size) return false;
  return allEqual(Array.from(a.members, ([key, { value }]) => [value, b.members.get(key)?.value]));
}

function allEqual(pairs: readonly (readonly [Value, Value | undefined])[]): boolean | undefined {
  const results = pairs.map(([a, b]) => b !== undefined && equal(a, b));
  if (results.includes(false)) return false;
  return results.includes(undefined) ? undefined : true;
}
