import { failuresIn } from "../values/inspect.js";
import { unknownValue, withMarks } from "../values/make.js";
import type { Value } from "../values/value.js";
import { Arguments, EarlyResult } from "./arguments.js";
import { combiningFunctions } from "./combining.js";
import { conversionFunctions } from "./conversions.js";
import { digestFunctions } from "./digests.js";
import { encodingFunctions } from "./encoding.js";
import { fileFunctions } from "./files.js";
import { formatFunctions } from "./format.js";
import type { Call, TerraformFunction } from "./function.js";
import { listFunctions } from "./lists.js";
import { mapFunctions } from "./maps.js";
import { networkFunctions } from "./networks.js";
import { numberFunctions } from "./numbers.js";
import { searchFunctions } from "./search.js";
import { setFunctions } from "./sets.js";
import { stringFunctions } from "./strings.js";
import { timeFunctions } from "./times.js";

const functions = new Map<string, TerraformFunction>(
  Object.entries({
    ...combiningFunctions,
    ...conversionFunctions,
    ...digestFunctions,
    ...encodingFunctions,
    ...fileFunctions,
    ...formatFunctions,
    ...listFunctions,
    ...mapFunctions,
    ...networkFunctions,
    ...numberFunctions,
    ...searchFunctions,
    ...setFunctions,
    ...stringFunctions,
    ...timeFunctions,
  }),
);

/** Calls one of Terraform's functions. One that is not covered here gives an unknown. */
export function callFunction(name: string, args: readonly Value[], call: Call): Value {
  const definition = functions.get(name.replace(/^core::/, ""));
  if (!definition) return unknownValue(call.origin, args);
  const result = run(definition, new Arguments(name, args, call.origin, call.scope.budget), call);

  // Terraform also fails on an argument that the result does not use.
  const [failure] = args.flatMap(failuresIn);
  if (!failure || failuresIn(result).includes(failure)) return result;
  return { ...unknownValue(call.origin, args), failure };
}

function run(definition: TerraformFunction, args: Arguments, call: Call): Value {
  try {
    const [fewest, most] = definition.arity;
    if (args.values.length < fewest) args.reject("too few arguments");
    if (args.values.length > most) args.reject("too many arguments");
    const result = definition.run(args, call);
    return withMarks(result, args.marks);
  } catch (error) {
    if (error instanceof EarlyResult) return error.result;
    throw error;
  }
}
