import type { Node } from "jsonc-parser";
import type { Expression } from "../ast.js";
import { Cursor } from "../parser/cursor.js";
import { readLoneExpression } from "../parser/expression.js";
import { scanCode } from "../parser/scan-code.js";
import { scanBareTemplate } from "../parser/scan-template.js";
import { Scanner } from "../parser/scanner.js";
import { readTemplate } from "../parser/template.js";
import type { Token } from "../parser/token.js";
import { propertiesOf, rangeOf, type JsonContext } from "./document.js";

/** What a JSON string holds: `"${var.a}"`, text that is never evaluated, or bare code such as `"list(string)"`. */
export type Strings = "template" | "plain" | "expression";

/** A missing value becomes an invalid expression at `fallbackOffset`. */
export function toExpression(
  context: JsonContext,
  node: Node | undefined,
  fallbackOffset: number,
  strings: Strings,
): Expression {
  if (!node) return { kind: "invalid", start: fallbackOffset, end: fallbackOffset };
  const range = rangeOf(node);
  const convert = (child: Node | undefined, offset: number) => toExpression(context, child, offset, strings);
  switch (node.type) {
    case "string":
      return fromString(context, node, strings);
    case "array":
      return {
        kind: "tuple",
        ...range,
        items: (node.children ?? []).map((item) => convert(item, range.start)),
      };
    case "object": {
      const items = propertiesOf(node).map(({ key, name, value: valueNode }) => {
        const value = convert(valueNode, name.end);
        return { start: name.start, end: value.end, key: convert(key, name.start), value };
      });
      return { kind: "object", ...range, items };
    }
    case "number":
      return { kind: "literal", ...range, value: Number(node.value) };
    default:
      return { kind: "literal", ...range, value: node.type === "boolean" ? node.value === true : null };
  }
}

function fromString(context: JsonContext, node: Node, strings: Strings): Expression {
  const { text, offsets } = decode(context.text, node);
  const cursor = new Cursor(scan(text, strings).flatMap((token) => relocate(token, offsets)));
  const expression =
    strings === "expression"
      ? readLoneExpression(cursor)
      : { ...readTemplate(cursor, "json"), ...rangeOf(node) };
  for (const error of cursor.errors) context.errors.push(error);
  return expression;
}

function scan(text: string, strings: Strings): Token[] {
  const scanner = new Scanner(text, "exact");
  if (strings === "expression") return scanCode(scanner).tokens;
  if (strings === "template") return scanBareTemplate(scanner).tokens;
  scanner.emit("template-start", 0);
  scanner.emit("text", text.length);
  scanner.emit("template-end", text.length);
  scanner.emit("end", text.length);
  return scanner.tokens;
}

const unit = /\\u[\da-fA-F]{4}|\\["\\/bfnrt]|[^"]/g;

/** The string's value, and the offset in the file of each of its UTF-16 units and of its end. */
function decode(source: string, { offset, length }: Node): { text: string; offsets: number[] } {
  const offsets = [offset + 1];
  let text = "";
  for (const { 0: written, index } of source.slice(offset, offset + length).matchAll(unit)) {
    text += written.length === 1 ? written : String(JSON.parse(`"${written}"`));
    offsets.push(offset + index + written.length);
  }
  return { text, offsets };
}

/** Moves a token from the decoded string to the file, making each JSON escape in text a token of its own. */
function relocate(token: Token, offsets: readonly number[]): Token[] {
  const place = (start: number, end: number, text: string): Token => {
    return { ...token, start: offsets[start] ?? 0, end: offsets[end] ?? 0, text };
  };
  const { type, start, end, text } = token;
  if (type !== "text" || text.length !== end - start) return [place(start, end, text)];
  const isEscape = (at: number) => (offsets[at + 1] ?? 0) - (offsets[at] ?? 0) > 1;
  const tokens: Token[] = [];
  for (let from = start, at = start + 1; at <= end; at++) {
    if (at < end && !isEscape(at - 1) && !isEscape(at)) continue;
    tokens.push(place(from, at, text.slice(from - start, at - start)));
    from = at;
  }
  return tokens;
}
