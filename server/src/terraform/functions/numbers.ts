import { listValue, numberValue } from "../values/make.js";
import type { Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";
import { defineFunction, type FunctionTable } from "./function.js";

const MAX_RANGE_LENGTH = 1024;

export const numberFunctions: FunctionTable = {
  abs: unary(Math.abs),
  ceil: unary(Math.ceil),
  floor: unary(Math.floor),
  signum: defineFunction(1, (args) => result(args, Math.sign(args.integer(0)))),
  min: extreme((a, b) => a < b),
  max: extreme((a, b) => a > b),

  pow: defineFunction(2, (args) => result(args, args.number(0).value ** args.number(1).value)),

  log: defineFunction(2, (args) =>
    result(args, Math.log(args.number(0).value) / Math.log(args.number(1).value)),
  ),

  sum: defineFunction(1, (args) => {
    const items = args.items(0);
    if (items.length === 0) args.reject("the list is empty");
    const total = items.reduce((sum, item) => sum + exact(args, item), 0);
    return result(args, asDecimal(total));
  }),

  parseint: defineFunction(2, (args) => {
    if (args.known(0).kind !== "string") args.reject("a string is required");
    const text = args.string(0);
    const base = args.integer(1);
    if (base < 2 || base > 62) args.reject("the base is out of range");
    if (base > 36) args.giveUp();
    const digits = Array.from(text.replace(/^[+-]/, ""), (digit) => Number.parseInt(digit, base));
    if (digits.length === 0 || digits.some(Number.isNaN)) args.reject("the text is not a whole number");
    return result(args, Number.parseInt(text, base));
  }),

  range: defineFunction([1, 3], (args) => {
    const numbers = args.values.map((value) => exact(args, value));
    const [start = 0, end = 0, step = end < start ? -1 : 1] =
      numbers.length === 1 ? [0, ...numbers] : numbers;
    if (step === 0 || (end - start) * step < 0) args.reject("the step does not lead to the end");
    const length = Math.ceil(asDecimal((end - start) / step));
    if (length > MAX_RANGE_LENGTH) args.reject(`more than ${MAX_RANGE_LENGTH} items`);
    args.spend(length);
    const items = Array.from({ length }, (_, index) => result(args, asDecimal(start + index * step)));
    return listValue(items, args.origin);
  }),
};

function unary(compute: (value: number) => number) {
  return defineFunction(1, (args) => result(args, compute(args.number(0).value)));
}

function extreme(beats: (a: number, b: number) => boolean) {
  return defineFunction([1, Infinity], (args) =>
    args.values.map((value) => args.number(value)).reduce((a, b) => (beats(b.value, a.value) ? b : a)),
  );
}

function exact(args: Arguments, value: Value): number {
  const number = args.number(value);
  return number.digits === undefined ? number.value : args.giveUp();
}

/** Terraform's numbers are precise enough that 0.1 + 0.2 is 0.3. */
function asDecimal(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

function result(args: Arguments, value: number): Value {
  // Adding zero turns -0 into 0.
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? numberValue(value + 0, args.origin) : args.giveUp();
}
