import type { Value } from "../abstract-value.js";
import type { Consumer } from "../consumer.js";
import type { Heap } from "../heap.js";

/** What a template function does to abstract values. A function without one loses track of its arguments. */
export type Builtin = (args: readonly Value[], machine: Machine) => Value;

export type Builtins = Readonly<Record<string, Builtin>>;

export interface Machine {
  readonly heap: Heap;
  readonly consumer: Consumer;
}

/** The same behaviour under each of the names, which are separated by spaces. */
export function named(names: string, builtin: Builtin): Builtins {
  return Object.fromEntries(names.split(" ").map((name) => [name, builtin]));
}
