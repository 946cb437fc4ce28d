import {
  distinct,
  literal,
  NIL,
  scalarsOf,
  stringsOf,
  truthOf,
  union,
  UNKNOWN,
  type Value,
} from "../abstract-value.js";
import { type Builtin, type Builtins, type Machine, named } from "./builtin.js";

/** `and` and `or` are left to the interpreter, as they may skip their later arguments. */
export const LOGIC_FUNCTIONS: Builtins = {
  not: ([value = NIL], { consumer }) => {
    consumer.touch(value, { kind: "tested" });
    return negate(value);
  },
  empty: ([value = NIL], { consumer }) => {
    consumer.touch(value, { kind: "tested" });
    return negate(value);
  },
  ...named("all any", (args, { consumer }) => {
    consumer.touch(args.flat(), { kind: "tested" });
    return UNKNOWN;
  }),
  ternary: ([whenTrue = NIL, whenFalse = NIL, condition = NIL], { consumer }) => {
    consumer.touch(condition, { kind: "tested" });
    const truth = truthOf(condition);
    if (truth === undefined) return union(whenTrue, whenFalse);
    return truth ? whenTrue : whenFalse;
  },
  default: ([fallback = NIL, given = NIL], machine) => firstNonEmpty([given, fallback], machine),
  coalesce: (args, machine) => firstNonEmpty([...args, NIL], machine),
  eq: (args, machine) => compare(args, machine),
  ne: (args, machine) => negate(compare(args, machine)),
  has: ([needle = NIL, list = NIL], machine) => {
    compare([needle, machine.heap.members(list)], machine);
    return UNKNOWN;
  },
  ...named("kindIs typeIs typeIsLike kindOf typeOf", (args, { consumer }) => {
    consumer.touch(args.at(-1) ?? NIL, { kind: "inspected" });
    return UNKNOWN;
  }),
};

function negate(value: Value): Value {
  const truth = truthOf(value);
  return truth === undefined ? UNKNOWN : literal(!truth);
}

const firstNonEmpty: Builtin = (candidates, { consumer }) => {
  let result: Value = [];
  for (const candidate of candidates.slice(0, -1)) {
    consumer.weigh(candidate);
    result = union(
      result,
      candidate.filter((atom) => truthOf([atom]) !== false),
    );
    if (truthOf(candidate)) return result;
  }
  return union(result, candidates.at(-1) ?? NIL);
};

function compare([left = NIL, ...others]: readonly Value[], { consumer }: Machine): Value {
  const right = distinct(others.flat());
  for (const [side, opposite] of [
    [left, right],
    [right, left],
  ] as const) {
    const literals = stringsOf(opposite);
    if (literals) consumer.touch(side, { kind: "compared", literals });
    else if (scalarsOf(opposite)?.every((scalar) => scalar === null))
      consumer.touch(side, { kind: "inspected" });
    else consumer.lose(side);
  }
  const [lefts, rights] = [stringsOf(left), stringsOf(right)];
  if (!lefts || !rights) return UNKNOWN;
  if (!lefts.some((text) => rights.includes(text))) return literal(false);
  return lefts.length === 1 && rights.length === 1 ? literal(true) : UNKNOWN;
}
