import type { Attribute, Block, Body, Name } from "../ast.js";
import { literalString } from "../query.js";
import type { Cursor } from "./cursor.js";
import { readExpression } from "./expression.js";
import { readTemplate } from "./template.js";

type Items = Pick<Body, "attributes" | "blocks">;

export function readFileBody(cursor: Cursor): Body {
  const { attributes, blocks } = readItems(cursor, "lines");
  return { start: 0, end: cursor.peek().end, attributes, blocks };
}

/** `one-line` is the form `name { argument = 1 }`. */
function readItems(cursor: Cursor, form: "lines" | "one-line"): Items {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[] = [];
  for (cursor.skipNewlines(); !cursor.isAtGroupEnd(); cursor.skipNewlines()) {
    if (cursor.previous()?.type === "newline") cursor.isRecovering = false;
    const item = readItem(cursor);
    if (item?.kind === "block") {
      blocks.push(item);
    } else if (item && attributes.has(item.name.text)) {
      const message = `"${item.name.text}" is already set above. Remove one of the two.`;
      cursor.report(item.name, "duplicate-attribute", message);
    } else if (item) {
      attributes.set(item.name.text, item);
    }
    if (form === "lines" && cursor.isAtNewline()) continue;
    if (form === "one-line") checkOneLineEnd(cursor, item);
    else checkLineEnd(cursor);
    form = "lines";
    if (cursor.isAt(",", "identifier", "=")) cursor.next();
    else cursor.skipUntil((type) => type === "newline");
  }
  return { attributes: [...attributes.values()], blocks };
}

function checkLineEnd(cursor: Cursor): void {
  const token = cursor.peek();
  if (token.type === "newline" || token.type === "end" || token.isMissing) return;
  if (token.type === ",") cursor.fail(token, "Arguments are separated by new lines. Remove the comma.");
  else cursor.failExpecting("the end of the line");
}

function checkOneLineEnd(cursor: Cursor, item: Attribute | Block | undefined): void {
  const token = cursor.peek();
  if (item?.kind === "block") {
    cursor.fail(item.type, "A nested block must start on a line of its own.");
  } else if (item && (token.type === "," || token.type === "newline")) {
    const message = `A block on one line holds one argument and closes on that line. Put "${item.name.text}" on a line of its own.`;
    cursor.fail(item.name, message);
  } else if (token.type !== "}") {
    cursor.failExpecting('"}"');
  }
}

function readItem(cursor: Cursor): Attribute | Block | undefined {
  const name = cursor.expectName("an argument or a block");
  if (!name) return undefined;
  const { type } = cursor.peek();
  if (type !== "=" && type !== ":") return readBlock(cursor, name);
  if (type === ":") cursor.failExpecting('"="');
  cursor.next();
  const value = cursor.beside(() => readExpression(cursor));
  return { kind: "attribute", start: name.start, end: value.end, name, value };
}

function readBlock(cursor: Cursor, type: Name): Block | undefined {
  const labels: Name[] = [];
  for (let label = readLabel(cursor); label; label = readLabel(cursor)) labels.push(label);
  if (cursor.peek().type !== "{") {
    cursor.failExpecting(labels.length === 0 ? '"=" or "{"' : '"{"');
    cursor.skipUntil((next) => next === "newline" || next === "{");
    if (cursor.peek().type !== "{") return undefined;
  }
  const { start } = cursor.peek();
  const items = cursor.enclosed("}", "significant", () =>
    cursor.nested(() => readItems(cursor, cursor.isAtNewline() ? "lines" : "one-line")),
  );
  if ("kind" in items) return undefined;
  const end = cursor.lastEnd;
  const body = { start, end, attributes: items.attributes, blocks: items.blocks };
  return { kind: "block", start: type.start, end, type, labels, body, closed: !cursor.previous()?.isMissing };
}

function readLabel(cursor: Cursor): Name | undefined {
  const token = cursor.peek();
  if (token.type === "identifier") return cursor.expectName("a label");
  if (token.type !== "template-start" || token.text !== '"') return undefined;
  const template = cursor.beside(() => readTemplate(cursor, "quoted"));
  const text = literalString(template);
  if (text === undefined) cursor.fail(template, "A block's label must be plain text, without ${…} or %{…}.");
  return { start: template.start, end: template.end, text: text ?? "" };
}
