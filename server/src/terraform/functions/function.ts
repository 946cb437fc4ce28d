import type { Scope } from "../evaluate/scope.js";
import type { Origin, Value } from "../values/value.js";
import type { Arguments } from "./arguments.js";

export type FunctionTable = Readonly<Record<string, TerraformFunction>>;

export interface TerraformFunction {
  /** The fewest and the most arguments. */
  readonly arity: readonly [number, number];
  run(args: Arguments, call: Call): Value;
}

export interface Call {
  readonly origin: Origin;
  readonly scope: Scope;
}

export function defineFunction(
  arity: number | readonly [number, number],
  run: TerraformFunction["run"],
): TerraformFunction {
  return { arity: typeof arity === "number" ? [arity, arity] : arity, run };
}
