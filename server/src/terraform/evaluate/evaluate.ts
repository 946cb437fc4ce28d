import type { Expression, Literal } from "../../hcl/ast.js";
import { textOf, type SourceFile } from "../../text/source.js";
import { boolValue, listValue, nullValue, numberValue, unknownValue } from "../values/make.js";
import { parseNumber } from "../values/number.js";
import { originOf, type Origin, type Value } from "../values/value.js";
import { evaluateCall } from "./call.js";
import { evaluateConditional } from "./conditional.js";
import { evaluateFor } from "./for.js";
import { evaluateObject } from "./object.js";
import { evaluateBinary, evaluateUnary } from "./operators.js";
import type { Scope } from "./scope.js";
import { evaluateTemplate } from "./template.js";
import { evaluateSplat, evaluateTraversal } from "./traversal.js";

/** What an expression gives, as far as the code tells. Where Terraform would fail, the value says why. */
export function evaluate(expression: Expression, file: SourceFile, scope: Scope): Value {
  const at = originOf(file, expression);
  return scope.budget.nested(at, () => evaluateNode(expression, at, scope));
}

function evaluateNode(node: Expression, at: Origin, scope: Scope): Value {
  switch (node.kind) {
    case "literal":
      return evaluateLiteral(node, at);
    case "template":
      return evaluateTemplate(node, at, scope);
    case "tuple":
      return listValue(
        node.items.map((item) => evaluate(item, at.file, scope)),
        at,
      );
    case "object":
      return evaluateObject(node, at, scope);
    case "identifier":
    case "get-attribute":
    case "index":
    case "splat-item":
      return evaluateTraversal(node, at.file, scope);
    case "splat":
      return evaluateSplat(node, at, scope);
    case "call":
      return evaluateCall(node, at, scope);
    case "unary":
      return evaluateUnary(node, at, scope);
    case "binary":
      return evaluateBinary(node, at, scope);
    case "conditional":
      return evaluateConditional(node, at, scope);
    case "for":
      return evaluateFor(node, at, scope);
    case "parenthesized":
      return evaluate(node.inner, at.file, scope);
    case "invalid":
      // The parser has reported it.
      return unknownValue(at);
  }
}

function evaluateLiteral({ value }: Literal, at: Origin): Value {
  if (value === null) return nullValue(at);
  if (typeof value === "boolean") return boolValue(value, at);
  const exact = Number.isSafeInteger(value) ? undefined : parseNumber(textOf(at), at);
  return exact ?? numberValue(value, at);
}
