import type { Call, Expression } from "../../hcl/ast.js";
import { keyName, literalString } from "../../hcl/query.js";
import type { SourceFile } from "../../text/source.js";
import type { AttributeType, Type } from "../values/type.js";
import { evaluate } from "./evaluate.js";
import type { Scope } from "./scope.js";

const ANY: Type = { kind: "any" };

/** Reads a type constraint. What is not one reads as `any`, which converts nothing. */
export function readType(expression: Expression, file: SourceFile, scope: Scope): Type {
  if (expression.kind === "parenthesized") return readType(expression.inner, file, scope);
  if (expression.kind === "call") return readConstructor(expression, file, scope);
  const name = expression.kind === "identifier" ? expression.name : literalString(expression);
  if (name === "string" || name === "number" || name === "bool") return { kind: name };
  return name === "list" || name === "map" || name === "set" ? { kind: name, element: ANY } : ANY;
}

function readConstructor(call: Call, file: SourceFile, scope: Scope): Type {
  const kind = call.name.text;
  const [argument] = call.arguments;
  if (!argument) return ANY;
  if (kind === "list" || kind === "set" || kind === "map") {
    return { kind, element: readType(argument, file, scope) };
  }
  if (kind === "tuple" && argument.kind === "tuple") {
    return { kind, elements: argument.items.map((item) => readType(item, file, scope)) };
  }
  if (kind !== "object" || argument.kind !== "object") return ANY;
  const attributes = new Map<string, AttributeType>();
  for (const { key, value } of argument.items) {
    const name = keyName(key);
    if (name === undefined) return ANY;
    attributes.set(name, readAttribute(value, file, scope));
  }
  return { kind, attributes };
}

function readAttribute(expression: Expression, file: SourceFile, scope: Scope): AttributeType {
  if (expression.kind !== "call" || expression.name.text !== "optional") {
    return { type: readType(expression, file, scope), optional: false };
  }
  const [type, fallback] = expression.arguments;
  return {
    type: type ? readType(type, file, scope) : ANY,
    optional: true,
    fallback: fallback && evaluate(fallback, file, scope),
  };
}
