import { Mark, type Marks } from "./marks.js";
import type { Failure, MapValue, Member, Value } from "./value.js";

/** Values share their parts, so a deep walk without memory can take exponential time. */
function memoized<T>(compute: (value: Value) => T): (value: Value) => T {
  const results = new WeakMap<Value, { readonly result: T }>();
  return (value) => {
    const hasParts =
      value.kind === "list" || value.kind === "map" || (value.kind === "string" && !value.text.isKnown);
    if (!hasParts) return compute(value);
    let cached = results.get(value);
    if (!cached) results.set(value, (cached = { result: compute(value) }));
    return cached.result;
  };
}

/** The items, members and unknown parts directly inside a value. */
export function partsOf(value: Value): readonly Value[] {
  switch (value.kind) {
    case "string":
      return value.text.isKnown ? [] : value.text.holes;
    case "list":
      return value.rest ? [...value.items, ...value.rest] : value.items;
    case "map":
      return [...Array.from(value.members.values(), (member) => member.value), ...(value.rest ?? [])];
    default:
      return [];
  }
}

export function deepMarks(value: Value): Marks {
  if (value.kind === "string") return value.marks | value.text.marks;
  if (value.kind !== "list" && value.kind !== "map") return value.marks;
  // Marking or reading a collection copies it, and the copies share their content.
  const content = value.kind === "list" ? value.items : value.members;
  let marks = marksByContent.get(content);
  if (marks === undefined) {
    marks = marksOfAll(
      value.kind === "list" ? value.items : Array.from(value.members.values(), (member) => member.value),
    );
    marksByContent.set(content, marks);
  }
  return value.marks | marks | marksOfAll(value.rest ?? []);
}

const marksByContent = new WeakMap<object, Marks>();

function marksOfAll(values: readonly Value[]): Marks {
  return values.reduce<Marks>((marks, value) => marks | deepMarks(value), Mark.none);
}

export const isWhollyKnown: (value: Value) => boolean = memoized(
  (value) => value.kind !== "unknown" && partsOf(value).every(isWhollyKnown),
);

/** Why Terraform fails to compute the value. Failures in `alternatives` may never happen, and are left out. */
export const failuresIn: (value: Value) => readonly Failure[] = memoized((value) => {
  const own = value.kind === "unknown" && value.failure ? [value.failure] : [];
  const parts = value.kind === "unknown" ? (value.inputs ?? []) : partsOf(value);
  return [...new Set([...own, ...parts.flatMap(failuresIn)])];
});

/** The value and, through nested conditionals, each of its alternatives. */
export function possibleValues(value: Value): Value[] {
  if (!value.alternatives) return [value];
  const found = new Set([value]);
  for (const each of found) for (const alternative of each.alternatives ?? []) found.add(alternative);
  return [...found];
}

/** Also for an unknown value, where its type tells. */
export function collectionKindOf(value: Value | undefined): "list" | "map" | undefined {
  const kind = value?.kind === "unknown" ? value.type?.kind : value?.kind;
  if (kind === "list" || kind === "set" || kind === "tuple") return "list";
  return kind === "map" || kind === "object" ? "map" : undefined;
}

export function knownString(value: Value | undefined): string | undefined {
  return value?.kind === "string" && value.text.isKnown ? value.text.chars : undefined;
}

/** Terraform orders keys by their UTF-8 bytes. */
export function compareKeys(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function sortedMembers(map: MapValue): Member[] {
  return [...map.members.values()].sort((a, b) => compareKeys(a.key.chars, b.key.chars));
}
