import type { For, Loop } from "../ast.js";
import type { Cursor } from "./cursor.js";
import { readExpression } from "./expression.js";

export function isAtFor(cursor: Cursor): boolean {
  const { type, text } = cursor.peekPastNewlines();
  return type === "identifier" && text === "for";
}

/** Reads what is between the brackets of a `for` expression. Undefined when it is broken. */
export function readFor(cursor: Cursor, result: "tuple" | "object"): Omit<For, "start" | "end"> | undefined {
  cursor.ignoresNewlines = true;
  cursor.next();
  const loop = readLoop(cursor);
  if (!loop || !cursor.expect(":")) return undefined;
  const key = result === "object" ? readExpression(cursor) : undefined;
  if (key && !cursor.expect("=>")) return undefined;
  const value = readExpression(cursor);
  const groups = key !== undefined && cursor.accept("...") !== undefined;
  const condition = cursor.acceptKeyword("if") ? readExpression(cursor) : undefined;
  return { kind: "for", ...loop, key, value, groups, condition };
}

/** Reads `key, value in collection`. */
export function readLoop(cursor: Cursor): Loop | undefined {
  const first = cursor.expectName("a variable name");
  const hasKey = first !== undefined && cursor.accept(",") !== undefined;
  const valueName = hasKey ? cursor.expectName("a variable name") : first;
  if (!valueName) return undefined;
  if (!cursor.acceptKeyword("in")) {
    cursor.failExpecting('"in"');
    return undefined;
  }
  return { keyName: hasKey ? first : undefined, valueName, collection: readExpression(cursor) };
}
