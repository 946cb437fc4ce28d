import { mapAlternatives } from "../values/alternatives.js";
import { toBool } from "../values/convert.js";
import { equal } from "../values/equal.js";
import { compareKeys, deepMarks, isWhollyKnown, possibleValues } from "../values/inspect.js";
import { boolValue, listValue, nullValue, numberValue, stringValue } from "../values/make.js";
import { Mark } from "../values/marks.js";
import type { Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";
import { charactersOf } from "./characters.js";
import { additionsOf, combined } from "./combining.js";
import { defineFunction, type FunctionTable } from "./function.js";

export const listFunctions: FunctionTable = {
  length: defineFunction(1, (args) => {
    const value = args.at(0);
    if (value.kind === "string") return numberValue(charactersOf(args.string(0)).length, args.origin);
    if (value.kind === "map") return numberValue(args.map(0).members.size, args.origin, value.marks);
    // Unknown items of a set may turn out to be the same.
    if (value.kind === "list" && value.isSet && value.items.length > 1) args.known(0);
    return numberValue(args.items(0).length, args.origin, value.marks);
  }),

  element: defineFunction(2, (args) => {
    const items = args.orderedItems(0);
    return items.at(args.integer(1) % items.length) ?? args.reject("the list is empty");
  }),

  index: defineFunction(2, (args) => {
    for (const [index, item] of args.orderedItems(0).entries()) {
      if (equal(args.known(item), args.known(1))) return numberValue(index, args.origin);
    }
    return args.reject("the item is not in the list");
  }),

  contains: defineFunction(2, (args) => {
    const list = args.partialList(0);
    args.marks |= deepMarks(list) | deepMarks(args.at(1));
    const answers = list.items.map((item) => equal(item, args.at(1)));
    if (answers.includes(true)) return boolValue(true, args.origin);
    return answers.includes(undefined) || list.rest?.length ? args.giveUp() : boolValue(false, args.origin);
  }),

  slice: defineFunction(3, (args) => {
    const items = args.orderedItems(0);
    const start = args.integer(1);
    const end = args.integer(2);
    if (start < 0 || start > end || end > items.length) args.reject("the indexes are out of range");
    return listValue(items.slice(start, end), args.origin);
  }),

  reverse: defineFunction(1, (args) => listValue(args.items(0).toReversed(), args.origin)),

  sort: defineFunction(1, (args) => {
    const items = args.items(0).map((item) => stringValue(args.knownText(item), item.origin));
    items.sort((a, b) => compareKeys(a.text.chars, b.text.chars));
    return listValue(items, args.origin);
  }),

  distinct: defineFunction(1, (args) => {
    const list = args.partialList(0);
    args.spend(comparisonSteps(list.items, list.items));
    const kept: Value[] = [];
    for (const item of args.unified(list.items)) {
      if (!kept.some((earlier) => equal(earlier, item))) kept.push(item);
    }
    // An unknown item is taken to differ from the others.
    if (kept.length > 1 && !kept.every(isWhollyKnown)) args.marks |= Mark.assumed;
    return combined(args, listValue(kept, args.origin), list.rest ?? [], additionsOf([list], "list"));
  }),

  compact: defineFunction(1, (args) => {
    const list = args.partialList(0);
    const kept: Value[] = [];
    const additions = additionsOf([list], "list");
    for (const item of list.items) {
      if (!isBlank(item)) {
        kept.push(
          item.kind === "string" || item.kind === "unknown"
            ? withoutNullBranches(item)
            : args.stringResult(args.text(item)),
        );
        // An unknown item keeps its place, though it may turn out empty.
        if (mayBeBlank(item)) args.marks |= Mark.assumed;
        continue;
      }
      args.marks |= deepMarks(item) & ~Mark.sensitive;
      const others = possibleValues(item).filter((other) => !isBlank(other));
      additions.push(...others.map((other) => listValue([other], args.origin)));
    }
    return combined(args, listValue(kept, args.origin), list.rest ?? [], additions);
  }),

  coalesce: defineFunction([1, Infinity], (args) => firstFilled(args, args.unified(args.values), isBlank)),

  coalescelist: defineFunction([1, Infinity], (args) =>
    firstFilled(args, args.values, (value) => value.kind === "null" || args.orderedItems(value).length === 0),
  ),

  one: defineFunction(1, (args) => {
    const items = args.items(0);
    if (items.length <= 1) return items[0] ?? nullValue(args.origin);
    if (args.partialList(0).isSet) args.known(0);
    return args.reject("the list has more than one item");
  }),

  chunklist: defineFunction(2, (args) => {
    const items = args.unified(args.items(0));
    const size = args.integer(1) || Math.max(items.length, 1);
    if (size < 0) args.reject("the size is negative");
    const chunks = Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
      listValue(items.slice(index * size, (index + 1) * size), args.origin),
    );
    return listValue(chunks, args.origin);
  }),

  matchkeys: defineFunction(3, (args) => {
    const values = args.unified(args.items(0));
    const [keys, wanted] = [args.items(args.known(1)), args.items(args.known(2))];
    if (keys.length !== values.length) args.reject("the lists differ in length");
    args.spend(comparisonSteps(keys, wanted));
    const unified = args.unified([...keys, ...wanted]);
    const searched = unified.slice(keys.length);
    const matches = unified.slice(0, keys.length).map((key) => searched.some((other) => equal(key, other)));
    return listValue(
      values.filter((_, index) => matches[index]),
      args.origin,
    );
  }),

  alltrue: defineFunction(1, (args) => boolValue(!includesBool(args, false), args.origin)),

  anytrue: defineFunction(1, (args) => boolValue(includesBool(args, true), args.origin)),
};

/** Comparing two items takes far less time than evaluating an expression. */
export function comparisonSteps(a: readonly Value[], b: readonly Value[]): number {
  return Math.ceil((a.length * b.length) / 100);
}

function isBlank(value: Value): boolean {
  return value.kind === "null" || (value.kind === "string" && value.text.length === 0);
}

/** In a branch where the item is null, `compact` leaves it out. */
function withoutNullBranches(item: Value): Value {
  if (possibleValues(item).every(({ kind }) => kind !== "null")) return item;
  return {
    ...item,
    alternatives: mapAlternatives(item, (each) => each)?.filter(({ kind }) => kind !== "null"),
  };
}

function mayBeBlank(value: Value): boolean {
  return (
    value.kind === "unknown" || (value.kind === "string" && value.text.holes.length === value.text.length)
  );
}

function firstFilled(args: Arguments, values: readonly Value[], isEmpty: (value: Value) => boolean): Value {
  for (const [index, value] of values.entries()) {
    if (isEmpty(value)) {
      // The fallback is there for an empty default, so it is no placeholder itself.
      args.marks = (args.marks | deepMarks(value)) & Mark.assumed;
    } else if (mayBeBlank(value) && index < values.length - 1) {
      args.giveUp();
    } else {
      return value;
    }
  }
  return args.reject("every argument is null or empty");
}

/** Null counts as false. */
function includesBool(args: Arguments, wanted: boolean): boolean {
  const list = args.partialList(0);
  args.marks |= deepMarks(list);
  const bools = list.items
    .filter(isWhollyKnown)
    .map((item) => item.kind !== "null" && (toBool(item) ?? args.reject("a bool is required")));
  return bools.includes(wanted) || (isWhollyKnown(list) ? false : args.giveUp());
}
