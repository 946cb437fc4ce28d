import type { Expression } from "../../hcl/ast.js";
import { mapAlternatives } from "../values/alternatives.js";
import { asDefault } from "../values/convert.js";
import { deepMarks, failuresIn, isWhollyKnown } from "../values/inspect.js";
import { boolValue, invalidValue, unknownValue } from "../values/make.js";
import { Mark, type Marks } from "../values/marks.js";
import type { Failure, Origin, Value } from "../values/value.js";
import { sensitivityOf } from "./conditional.js";
import { evaluate } from "./evaluate.js";
import type { Scope } from "./scope.js";

/** Terraform rejects bare names and cycles before it evaluates, and a limit is only tfhelm's own. */
const CAUGHT = new Set<Failure["code"]>([
  "invalid",
  "missing-file",
  "unreadable-file",
  "template-variable",
  "template-syntax",
]);

export function evaluateTry(args: readonly Expression[], at: Origin, scope: Scope): Value {
  const failed: Value[] = [];
  const candidates: Value[] = [];
  let marks: Marks = Mark.none;
  for (const argument of args) {
    const value = evaluate(argument, at.file, scope);
    if (fails(value)) {
      failed.push(value);
      marks |= deepMarks(value) & Mark.assumed;
      continue;
    }
    const candidate = withoutFailingAlternatives(value);
    candidates.push(marks === Mark.none ? candidate : asDefault(candidate));
    if (value.kind !== "unknown") break;
  }
  const [first] = candidates;
  if (!first) return invalidValue(at, "no argument of try succeeds", failed);
  if (candidates.length === 1) return first;
  const unknown = unknownValue(at, [first]);
  return { ...unknown, marks: unknown.marks | sensitivityOf(candidates), alternatives: candidates };
}

export function evaluateCan(args: readonly Expression[], at: Origin, scope: Scope): Value {
  const [argument] = args;
  if (!argument || args.length > 1) return invalidValue(at, "can takes one argument");
  const value = evaluate(argument, at.file, scope);
  const marks = deepMarks(value) & Mark.assumed;
  if (fails(value)) return boolValue(false, at, marks);
  if (isWhollyKnown(value)) return boolValue(true, at, marks);
  return { ...unknownValue(at, [value]), marks, type: { kind: "bool" } };
}

function fails(value: Value): boolean {
  const failures = failuresIn(value);
  return failures.length > 0 && failures.every((failure) => CAUGHT.has(failure.code));
}

function withoutFailingAlternatives(value: Value): Value {
  const alternatives = mapAlternatives(value, (alternative) => alternative);
  if (!alternatives?.some(fails)) return value;
  return { ...value, alternatives: alternatives.filter((alternative) => !fails(alternative)) };
}
