import type { Binary, Unary } from "../../hcl/ast.js";
import { toBool } from "../values/convert.js";
import { equal } from "../values/equal.js";
import { deepMarks } from "../values/inspect.js";
import { boolValue, invalidValue, numberValue, unknownValue, withMarks } from "../values/make.js";
import { hasMark, Mark } from "../values/marks.js";
import { isUndecided, toNumberValue } from "../values/primitive.js";
import type { Origin, UnknownValue, Value } from "../values/value.js";
import { calculate, compareNumbers } from "./arithmetic.js";
import { testsIdentityForEmptiness } from "./emptiness.js";
import { evaluate } from "./evaluate.js";
import type { Scope } from "./scope.js";

export function evaluateUnary(node: Unary, at: Origin, scope: Scope): Value {
  const operand = evaluate(node.operand, at.file, scope);
  if (node.operator === "!") {
    const truth = toBool(operand);
    if (truth !== undefined) return boolValue(!truth, at, deepMarks(operand));
    return withoutResult([operand], "bool", "bool", at);
  }
  const number = toNumberValue(operand);
  if (!number) return withoutResult([operand], "number", "number", at);
  const { value, digits, marks } = number;
  const negated = digits && (digits.startsWith("-") ? digits.slice(1) : `-${digits}`);
  return { ...numberValue(-value, at, marks), digits: negated };
}

export function evaluateBinary({ operator, ...node }: Binary, at: Origin, scope: Scope): Value {
  const left = evaluate(node.left, at.file, scope);
  const right = evaluate(node.right, at.file, scope);
  if (operator === "&&" || operator === "||") return connect(operator === "||", left, right, at);

  const marks = deepMarks(left) | deepMarks(right);
  if (operator === "==" || operator === "!=") {
    if (testsIdentityForEmptiness(left, right)) return boolValue(operator === "!=", at, marks | Mark.assumed);
    const same = equal(left, right);
    if (same === undefined) return { ...unknownValue(at, [left, right]), type: { kind: "bool" } };
    return boolValue(same === (operator === "=="), at, marks);
  }

  const [a, b] = [toNumberValue(left), toNumberValue(right)];
  if (operator === "<" || operator === "<=" || operator === ">" || operator === ">=") {
    if (!a || !b) return withoutResult([left, right], "number", "bool", at);
    const order = compareNumbers(a, b);
    return boolValue(
      order === 0 ? operator.endsWith("=") : order < 0 === operator.startsWith("<"),
      at,
      marks,
    );
  }
  if (!a || !b) return withoutResult([left, right], "number", "number", at);
  return withMarks(calculate(operator, a, b, at, scope.budget), marks);
}

/** `&&` and `||`. An operand that is `decisive` settles the result, whatever is wrong with the other. */
function connect(decisive: boolean, left: Value, right: Value, at: Origin): Value {
  const operands = [left, right];
  const deciding = operands.filter((operand) => toBool(operand) === decisive);
  const firmest = deciding.find((operand) => !hasMark(operand, Mark.assumed)) ?? deciding[0];
  if (firmest) return boolValue(decisive, at, deepMarks(firmest));
  if (operands.every((operand) => toBool(operand) !== undefined)) {
    return boolValue(!decisive, at, deepMarks(left) | deepMarks(right));
  }
  // An unknown left side can be the guard that keeps the right side from failing.
  const isGuarded = left.kind === "unknown" && right.kind === "unknown" && right.failure;
  return withoutResult(isGuarded ? [left] : operands, "bool", "bool", at);
}

/** The result when an operand is unknown, or of the wrong type. */
function withoutResult(
  operands: readonly Value[],
  expected: "bool" | "number",
  result: "bool" | "number",
  at: Origin,
): UnknownValue {
  const read = expected === "bool" ? toBool : toNumberValue;
  if (operands.some((operand) => !isUndecided(operand) && read(operand) === undefined)) {
    return invalidValue(at, `${expected} required`, operands);
  }
  return { ...unknownValue(at, operands), type: { kind: result } };
}
