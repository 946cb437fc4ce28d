import { distinct, type Value } from "../abstract-value.js";
import type { Machine } from "./builtin.js";
import { LIST_FUNCTIONS } from "./lists.js";
import { LOGIC_FUNCTIONS } from "./logic.js";
import { MAP_FUNCTIONS } from "./maps.js";
import { TEXT_FUNCTIONS } from "./text.js";

const BUILTINS = new Map(
  Object.entries({ ...LIST_FUNCTIONS, ...LOGIC_FUNCTIONS, ...MAP_FUNCTIONS, ...TEXT_FUNCTIONS }),
);

/** Applies a function of Go, Sprig or Helm that runs no template. */
export function applyFunction(name: string, args: readonly Value[], machine: Machine): Value {
  // Sprig's mustMerge and its like differ only in how they fail.
  const builtin = BUILTINS.get(name.replace(/^must(.)/, (_, initial: string) => initial.toLowerCase()));
  return builtin ? builtin(args, machine) : machine.consumer.lose(distinct(args.flat()));
}
