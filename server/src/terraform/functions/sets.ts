import { toSet } from "../values/convert.js";
import { equal } from "../values/equal.js";
import { listValue } from "../values/make.js";
import type { Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";
import { defineFunction, type FunctionTable } from "./function.js";
import { comparisonSteps } from "./lists.js";

export const setFunctions: FunctionTable = {
  setunion: defineFunction([1, Infinity], (args) => setOf(args, knownSets(args).flat())),

  setintersection: defineFunction([1, Infinity], (args) => {
    const [first = [], ...others] = knownSets(args);
    const shared = first.filter((item) => others.every((other) => includes(args, other, item)));
    return setOf(args, shared);
  }),

  setsubtract: defineFunction(2, (args) => {
    const [first = [], second = []] = knownSets(args);
    const remaining = first.filter((item) => !includes(args, second, item));
    return setOf(args, remaining);
  }),

  setproduct: defineFunction([2, Infinity], (args) => {
    const lists = args.values.map((value) => args.unified(args.items(value)));
    args.spend(lists.reduce((size, items) => size * Math.max(items.length, 1), lists.length));
    const rows = lists
      .reduce<Value[][]>((made, items) => made.flatMap((row) => items.map((item) => [...row, item])), [[]])
      .map((row) => listValue(row, args.origin));
    const isSet = args.values.some((value) => args.partialList(value).isSet);
    return isSet ? setOf(args, rows) : listValue(rows, args.origin);
  }),
};

/** Each argument's items, all converted to one type. */
function knownSets(args: Arguments): (readonly Value[])[] {
  const lists = args.values.map((value) => args.items(args.known(value)));
  const unified = args.unified(lists.flat());
  let offset = 0;
  return lists.map((items) => unified.slice(offset, (offset += items.length)));
}

function includes(args: Arguments, items: readonly Value[], wanted: Value): boolean {
  args.spend(comparisonSteps(items, [wanted]));
  return items.some((item) => equal(item, wanted));
}

function setOf(args: Arguments, items: readonly Value[]): Value {
  return toSet(listValue(items, args.origin));
}
