import { stringified } from "./primitive.js";
import type { ListValue, MapValue, Value } from "./value.js";

/** Values share their parts, so the walk is bounded. Past the bound, types stay as written. */
const MAX_VISITS = 200_000;

/**
 * Converts values to one type, as Terraform does with the branches of a conditional and the elements of a
 * list: next to a string, numbers and bools become strings. Undefined when no type fits all.
 */
export function unify(values: readonly Value[]): readonly Value[] | undefined {
  return unifyWithin(values, { visits: 0 });
}

interface Walk {
  visits: number;
}

function unifyWithin(values: readonly Value[], walk: Walk): readonly Value[] | undefined {
  walk.visits += values.length;
  if (values.length < 2 || walk.visits > MAX_VISITS) return values;
  const kinds = new Set(values.map(kindOf));
  kinds.delete(undefined);
  if (kinds.has("list") || kinds.has("map")) {
    return kinds.size > 1 ? undefined : unifyCollections(values, walk);
  }
  if (kinds.size < 2) return values;
  if (kinds.has("string")) return values.map(stringified);
  // A null or an unknown can be the string that reconciles a number with a bool.
  return values.some((value) => !kindOf(value)) ? values : undefined;
}

function kindOf(value: Value): Value["kind"] | undefined {
  if (value.kind === "null") return undefined;
  if (value.kind !== "unknown") return value.kind;
  const kind = value.type?.kind;
  return kind === "string" || kind === "number" || kind === "bool" ? kind : undefined;
}

/** Collections of one shape unify slot by slot. Otherwise all their elements get one type. */
function unifyCollections(values: readonly Value[], walk: Walk): readonly Value[] | undefined {
  const rows = values.map(slotsOf);
  const present = rows.filter((row) => row !== undefined);
  const [first] = present;
  if (!first || present.length < 2) return values;
  const sameShape = present.every(
    (row) => row.size === first.size && [...row.keys()].every((key) => first.has(key)),
  );
  const groups = sameShape
    ? Array.from(first.keys(), (key) => present.map((row) => ({ row, key })))
    : [present.flatMap((row) => Array.from(row.keys(), (key) => ({ row, key })))];
  for (const slots of groups) {
    const unified = unifyWithin(
      slots.flatMap(({ row, key }) => row.get(key) ?? []),
      walk,
    );
    if (!unified) return undefined;
    for (const [index, value] of unified.entries()) slots[index]?.row.set(slots[index].key, value);
  }
  return values.map((value, index) => {
    const row = rows[index];
    return row && (value.kind === "list" || value.kind === "map") ? refilled(value, row) : value;
  });
}

type Slots = Map<string | number, Value>;

function slotsOf(value: Value): Slots | undefined {
  if (value.kind === "list") return new Map(value.items.entries());
  if (value.kind !== "map") return undefined;
  return new Map(Array.from(value.members, ([key, member]) => [key, member.value]));
}

function refilled(collection: ListValue | MapValue, slots: Slots): Value {
  if (collection.kind === "list") {
    const unchanged = collection.items.every((item, index) => item === slots.get(index));
    return unchanged ? collection : { ...collection, items: [...slots.values()] };
  }
  const members = [...collection.members];
  if (members.every(([key, member]) => member.value === slots.get(key))) return collection;
  return {
    ...collection,
    members: new Map(
      members.map(([key, member]) => [key, { ...member, value: slots.get(key) ?? member.value }]),
    ),
  };
}
