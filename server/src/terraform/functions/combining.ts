import { asDefault, isEmpty } from "../values/convert.js";
import { possibleValues } from "../values/inspect.js";
import { listValue, mapValue, withMarks } from "../values/make.js";
import { hasMark, Mark, type Marks } from "../values/marks.js";
import type { ListValue, MapValue, Member, UnknownValue, Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";
import { defineFunction, type FunctionTable } from "./function.js";

/** Functions that keep the known members when some of what they combine is unknown. */
export const combiningFunctions: FunctionTable = {
  merge: defineFunction([0, Infinity], (args) => {
    const members = new Map<string, Member>();
    const rest: UnknownValue[] = [];
    for (const value of args.values) {
      if (value.kind === "unknown") {
        rest.push(value);
      } else if (value.kind === "null") {
        args.marks |= value.marks & ~Mark.sensitive;
      } else {
        const map = args.partialMap(value);
        args.spend(map.members.size);
        // What a default is merged over waits for a caller's values too.
        for (const [name, member] of hasMark(map, Mark.assumed) ? members : []) {
          if (isEmpty(member.value)) members.set(name, { ...member, value: asDefault(member.value) });
        }
        for (const [name, member] of map.members) {
          const replaces = members.get(name);
          members.set(name, replaces ? { ...member, replaces } : member);
        }
        rest.push(...(map.rest ?? []));
      }
    }
    return combined(
      args,
      mapValue([...members.values()], args.origin),
      rest,
      additionsOf(args.values, "map"),
    );
  }),

  concat: defineFunction([1, Infinity], (args) => {
    const lists = args.values.flatMap((value) => (value.kind === "unknown" ? [] : args.partialList(value)));
    if (lists.some((list) => list.isSet)) args.reject("a set has no order");
    args.spend(lists.reduce((size, list) => size + list.items.length, 0));
    const items = lists.flatMap((list) => list.items);
    const rest = args.values.flatMap((value) =>
      value.kind === "unknown" ? value : ((value.kind === "list" ? value.rest : undefined) ?? []),
    );
    return combined(args, listValue(items, args.origin), rest, additionsOf(args.values, "list"));
  }),

  flatten: defineFunction(1, (args) => {
    const root = args.at(0);
    if (root.kind !== "unknown") args.partialList(root);
    const others = new Set<Value>();
    const result = flatten(args, root, others);
    args.marks |= result.marks;
    // The set grows while it is read, as alternatives hold alternatives of their own.
    const additions: Value[] = [];
    for (const other of others) additions.push(flatten(args, other, others));
    return combined(args, result, result.rest ?? [], additions.filter(hasMembers));
  }),
};

function flatten(args: Arguments, root: Value, others: Set<Value>): ListValue {
  const items: Value[] = [];
  const rest: UnknownValue[] = [];
  let marks = root.marks & ~Mark.sensitive;
  const visit = (value: Value, inherited: Marks) => {
    args.spend(1);
    if (value.kind !== "list" && !mayBeList(value)) {
      items.push(withMarks(value, inherited));
      return;
    }
    for (const other of value.alternatives ?? []) others.add(other);
    if (value.kind === "unknown") {
      rest.push(withMarks(value, inherited));
      return;
    }
    marks |= value.marks & ~Mark.sensitive;
    for (const item of value.items) visit(item, inherited | value.marks);
    rest.push(...(value.rest ?? []));
  };
  visit(root, Mark.none);
  return { ...listValue(items, args.origin, marks), rest };
}

function mayBeList(value: Value): value is UnknownValue {
  return value.kind === "unknown" && ["any", "list", "set", "tuple"].includes(value.type?.kind ?? "any");
}

/** What the arguments would add in their other branches: each on its own, never every combination. */
export function additionsOf(values: readonly Value[], kind: "list" | "map"): Value[] {
  return values
    .flatMap((value) => possibleValues(value).slice(1))
    .filter((other) => other.kind === kind && hasMembers(other));
}

function hasMembers(value: Value): boolean {
  return value.kind === "list" ? value.items.length > 0 : value.kind === "map" && value.members.size > 0;
}

export function combined(
  args: Arguments,
  known: ListValue | MapValue,
  rest: readonly UnknownValue[],
  additions: readonly Value[],
): Value {
  // An empty default that adds nothing does not make placeholders of the other members.
  if (hasMembers(known)) args.marks &= ~Mark.placeholder;
  return {
    ...known,
    marks: Mark.none,
    rest: rest.length > 0 ? [...new Set(rest)] : undefined,
    alternatives: additions.length > 0 ? [...new Set(additions)] : undefined,
  };
}
