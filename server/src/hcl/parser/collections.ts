import type { Expression, Name, ObjectItem } from "../ast.js";
import type { Cursor } from "./cursor.js";
import { readExpression } from "./expression.js";
import { isAtFor, readFor } from "./loop.js";
import type { TokenType } from "./token.js";

export function readTuple(cursor: Cursor): Expression {
  const { start } = cursor.peek();
  const content = cursor.enclosed("]", "ignored", () =>
    isAtFor(cursor) ? readFor(cursor, "tuple") : readList(cursor, "]").items,
  );
  const end = cursor.lastEnd;
  if (Array.isArray(content)) return { kind: "tuple", start, end, items: content };
  return content ? { ...content, start, end } : cursor.invalidFrom(start);
}

export function readObject(cursor: Cursor): Expression {
  const { start } = cursor.peek();
  const content = cursor.enclosed("}", "significant", () =>
    isAtFor(cursor) ? readFor(cursor, "object") : readObjectItems(cursor),
  );
  const end = cursor.lastEnd;
  if (Array.isArray(content)) return { kind: "object", start, end, items: content };
  return content ? { ...content, start, end } : cursor.invalidFrom(start);
}

export function readCall(cursor: Cursor, firstName: Name): Expression {
  const { start } = firstName;
  let name = firstName;
  while (cursor.accept("::")) {
    const part = cursor.expectName("a function name");
    if (!part) return cursor.invalidFrom(start);
    name = { start, end: part.end, text: `${name.text}::${part.text}` };
  }
  if (cursor.peek().type !== "(") {
    cursor.failExpecting('"("');
    return cursor.invalidFrom(start);
  }
  const { items, expandsLast } = cursor.enclosed(")", "ignored", () => readList(cursor, ")"));
  return { kind: "call", start, end: cursor.lastEnd, name, arguments: items, expandsLast };
}

function readList(cursor: Cursor, closer: "]" | ")"): { items: Expression[]; expandsLast: boolean } {
  const items: Expression[] = [];
  while (!cursor.isAtGroupEnd()) {
    if (cursor.isAtNewline()) cursor.isRecovering = false;
    items.push(readExpression(cursor));
    if (closer === ")" && cursor.accept("...")) return { items, expandsLast: true };
    if (cursor.accept(",") || cursor.isAtGroupEnd()) continue;
    if (cursor.isAtNewline() && startsValue(cursor.peek().type)) {
      cursor.fail(cursor.previous() ?? cursor.peek(), "Expected a comma after this item.");
    } else {
      cursor.failExpecting(`"," or "${closer}"`);
      if (cursor.isAtNewline()) cursor.skipNewlines();
      if (cursor.peek().type !== "{") skipItem(cursor);
    }
  }
  return { items, expandsLast: false };
}

function startsValue(type: TokenType): boolean {
  return type === "identifier" || type === "number" || type === "template-start" || type === "{";
}

function readObjectItems(cursor: Cursor): ObjectItem[] {
  const items: ObjectItem[] = [];
  for (cursor.skipNewlines(); !cursor.isAtGroupEnd(); cursor.skipNewlines()) {
    if (cursor.previous()?.type === "newline") cursor.isRecovering = false;
    const item = readObjectItem(cursor);
    if (item) items.push(item);
    if (cursor.accept(",") || cursor.isAtNewline() || cursor.isAtGroupEnd()) continue;
    cursor.failExpecting('a comma, a new line or "}"');
    skipItem(cursor);
  }
  return items;
}

function readObjectItem(cursor: Cursor): ObjectItem | undefined {
  const first = cursor.peek();
  let key = readExpression(cursor);
  // As keys, `true`, `false` and `null` are names like any other.
  if (key.kind === "literal" && first.type === "identifier") {
    key = { kind: "identifier", start: key.start, end: key.end, name: first.text };
  }
  if (key.kind === "identifier" && cursor.peek().type === "{" && !cursor.peek().isMissing) {
    const message = `An object cannot hold a block. Write ${key.name} = { … }.`;
    if (!cursor.isRecovering) cursor.report(key, "block-in-object", message);
  } else if (!cursor.accept(":") && !cursor.expect("=")) {
    return undefined;
  }
  const value = readExpression(cursor);
  return { start: key.start, end: value.end, key, value };
}

function skipItem(cursor: Cursor): void {
  cursor.skipUntil((type) => type === "," || type === "newline");
  cursor.accept(",");
}
