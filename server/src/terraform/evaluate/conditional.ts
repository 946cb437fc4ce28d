import type { Conditional, Expression } from "../../hcl/ast.js";
import type { SourceFile } from "../../text/source.js";
import { withAlternatives } from "../values/alternatives.js";
import { toBool } from "../values/convert.js";
import { equal } from "../values/equal.js";
import { deepMarks } from "../values/inspect.js";
import { invalidValue, unknownValue, withMarks } from "../values/make.js";
import { Mark, type Marks } from "../values/marks.js";
import { isUndecided } from "../values/primitive.js";
import { unify } from "../values/unify.js";
import { originOf, type Origin, type UnknownValue, type Value } from "../values/value.js";
import { evaluate } from "./evaluate.js";
import { scopeOfOtherBranch } from "./other-branch.js";
import type { Scope } from "./scope.js";

export function evaluateConditional(node: Conditional, at: Origin, scope: Scope): Value {
  const { truth, unknown, marks } = decide(node.condition, at.file, scope);
  const otherScope = unknown || marks === Mark.none ? scope : scopeOfOtherBranch(node.condition, scope);
  const first = evaluate(node.whenTrue, at.file, truth ? scope : otherScope);
  const second = evaluate(node.whenFalse, at.file, truth ? otherScope : scope);
  // Values do not tell tuples from lists, so branches that seem not to fit may still do in Terraform.
  const [whenTrue = first, whenFalse = second] = unify([first, second]) ?? [];
  if (unknown) return eitherOf(whenTrue, whenFalse, { ...unknown, origin: at });

  const [taken, other] = truth ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
  if (marks === Mark.none) return taken;
  return withAlternatives(withMarks(taken, marks), [withMarks(other, marks)]);
}

/**
 * `marks` are what the chosen code inherits: only that the choice is assumed. A branch is not a secret or a
 * placeholder because its condition tests one.
 */
export type Decision =
  | { readonly truth: boolean; readonly unknown?: undefined; readonly marks: Marks }
  | { readonly truth?: undefined; readonly unknown: UnknownValue; readonly marks: Marks };

export function decide(condition: Expression, file: SourceFile, scope: Scope): Decision {
  const value = evaluate(condition, file, scope);
  const marks = deepMarks(value) & Mark.assumed;
  const truth = toBool(value);
  if (truth !== undefined) return { truth, marks };
  const at = originOf(file, condition);
  const unknown = isUndecided(value) ? unknownValue(at, [value]) : invalidValue(at, "bool required", [value]);
  return { unknown: { ...unknown, marks: unknown.failure ? unknown.marks & ~Mark.sensitive : marks }, marks };
}

/** One of two values, where `choice` stands for the condition that the code does not decide. */
export function eitherOf(a: Value, b: Value, choice: UnknownValue): Value {
  if (!choice.failure && equal(a, b) && deepMarks(a) === deepMarks(b)) {
    return withAlternatives(a, b.alternatives);
  }
  const { kind } = a;
  const isPrimitive = kind === "string" || kind === "number" || kind === "bool";
  const type = isPrimitive && kind === b.kind ? { kind } : undefined;
  return { ...choice, type, marks: choice.marks | sensitivityOf([a, b]), alternatives: [a, b] };
}

/** A collection is not a secret because it holds one: its members keep their own marks. */
export function sensitivityOf(alternatives: readonly Value[]): Marks {
  const marksOf = (value: Value) => (value.kind === "string" ? deepMarks(value) : value.marks);
  return alternatives.reduce<Marks>((marks, value) => marks | marksOf(value), Mark.none) & Mark.sensitive;
}
