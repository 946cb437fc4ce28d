import { formatObject } from "../../hcl/edit/layout.js";
import { formatKey, quoteString } from "../../hcl/edit/quote.js";
import { parseExpression } from "../../hcl/parse.js";
import { literalString } from "../../hcl/query.js";
import { SourceFile } from "../../text/source.js";
import { escapeSetValue, formatSetName, guessType } from "../set/name.js";
import type { ValuesPath } from "../values/node.js";
import type { EntryFields } from "./entry.js";

export interface NewValue {
  /** HCL that is valid in the release's scope. */
  readonly expression: string;
  /** A computed value must reach the chart as a string even if it looks like a number or a boolean. */
  readonly isString?: boolean | undefined;
}

/** What an expression shows without evaluation. */
export type Shape =
  | { readonly kind: "literal"; readonly value: string | number | boolean | null }
  | { readonly kind: "collection" | "computed" };

export function shapeOf({ expression, isString }: NewValue): Shape {
  const node = parseExpression(new SourceFile("", expression)).expression;
  if (node.kind === "tuple" || node.kind === "object" || node.kind === "for") return { kind: "collection" };
  const value = node.kind === "literal" ? node.value : literalString(node);
  if (value === undefined) return { kind: "computed" };
  return { kind: "literal", value: isString && value !== null ? String(value) : value };
}

/** The entry that gives exactly this value. Undefined for what the `set` grammar cannot say. */
export function entryFields(path: ValuesPath, value: NewValue): EntryFields | undefined {
  const shape = shapeOf(value);
  if (shape.kind === "collection" || path.includes("") || typeof path[0] !== "string") return undefined;
  const name = quoteString(formatSetName(path));
  if (shape.kind !== "literal") {
    return { name, value: value.expression, type: value.isString ? '"string"' : undefined };
  }
  const literal = shape.value;
  if (typeof literal === "number" && !Number.isSafeInteger(literal)) return undefined;
  if (typeof literal !== "string") return { name, value: quoteString(String(literal)) };
  const type = guessType(literal) === literal ? undefined : '"string"';
  return { name, value: quoteString(escapeSetValue(literal)), type };
}

/** The expression for a place in an encoded object, inside an object for each key of `path`. */
export function nestedObject(path: readonly string[], value: NewValue, format = formatObject): string {
  const shape = shapeOf(value);
  const isText = shape.kind === "literal" && typeof shape.value === "string";
  const computed =
    value.isString && shape.kind === "computed" ? `tostring(${value.expression})` : value.expression;
  const leaf = isText ? quoteString(String(shape.value)) : computed;
  return path.reduceRight((inner, key) => format([[formatKey(key), inner]]), leaf);
}
