import { equal } from "./equal.js";
import { compareKeys, isWhollyKnown, sortedMembers } from "./inspect.js";
import { formatNumber } from "./number.js";
import { unify } from "./unify.js";
import type { ListValue, Value } from "./value.js";

/** Values share their parts, so a value's full text can be exponentially long. */
const MAX_SORT_KEY_LENGTH = 4096;

/** Unique items of one type, in Terraform's order: known ones, then unknown ones, then null. */
export function toSet(list: ListValue): ListValue {
  const all = unify(list.items) ?? list.items;
  const buckets = new Map<string, Value[]>();
  for (const item of all) {
    if (item.kind === "null" || !isWhollyKnown(item)) continue;
    const key = item.kind === "string" ? item.text.chars : sortKey(item, "");
    const bucket = buckets.get(key);
    if (!bucket) buckets.set(key, [item]);
    else if (!bucket.some((other) => equal(other, item))) bucket.push(item);
  }
  const known = [...buckets]
    .sort(([keyA, [a]], [keyB, [b]]) =>
      a?.kind === "number" && b?.kind === "number" ? a.value - b.value : compareKeys(keyA, keyB),
    )
    .flatMap(([, bucket]) => bucket);
  const unknown = all.filter((item) => !isWhollyKnown(item));
  const firstNull = all.find((item) => item.kind === "null") ?? [];
  return { ...list, items: known.concat(unknown, firstNull), isSet: true };
}

/** Terraform orders collections by the text that it hashes them with. */
function sortKey(value: Value, prefix: string): string {
  if (prefix.length > MAX_SORT_KEY_LENGTH) return prefix;
  switch (value.kind) {
    case "string":
      return prefix + JSON.stringify(value.text.chars);
    case "number":
      return prefix + formatNumber(value);
    case "bool":
      return prefix + (value.value ? "T" : "F");
    case "list":
      return `${value.items.reduce((key, item) => `${sortKey(item, key)};`, `${prefix}<`)}>`;
    case "map":
      return `${sortedMembers(value).reduce((key, member) => `${sortKey(member.value, key)};`, `${prefix}<`)}>`;
    default:
      return `${prefix}~`;
  }
}
