import type { Block, Expression } from "../../server/src/hcl/ast.js";
import { realign } from "../../server/src/hcl/edit/align.js";
import { addBlock, addTopLevelBlock, removeItem, setAttribute } from "../../server/src/hcl/edit/body.js";
import {
  appendToTuple,
  removeFromTuple,
  removeObjectItem,
  setObjectItem,
} from "../../server/src/hcl/edit/collection.js";
import { parseHcl } from "../../server/src/hcl/parse.js";
import { findAttribute } from "../../server/src/hcl/query.js";
import { applyEdits, type Edit } from "../../server/src/text/edit.js";
import { SourceFile } from "../../server/src/text/source.js";

/** Edits the first block of a file. */
export type Change = (file: SourceFile, block: Block) => Edit[];

export function edited(text: string, change: Change): string {
  const file = new SourceFile("/main.tf", text);
  const [block] = parseHcl(file).body.blocks;
  if (!block) throw new Error("the fixture has no block");
  return applyEdits(text, realign(file, change(file, block)));
}

function attribute(block: Block, name = "x") {
  const found = findAttribute(block.body, name);
  if (!found) throw new Error(`the fixture has no attribute ${name}`);
  return found;
}

function x<Kind extends Expression["kind"]>(block: Block, kind: Kind) {
  const { value } = attribute(block);
  expectKind(value, kind);
  return value;
}

function expectKind<Kind extends Expression["kind"]>(
  value: Expression,
  kind: Kind,
): asserts value is Extract<Expression, { kind: Kind }> {
  if (value.kind !== kind) throw new Error(`x is a ${value.kind}`);
}

export const set =
  (name: string, value: string, after?: string[]): Change =>
  (file, block) =>
    setAttribute(file, block, name, value, after);
const drop: Change = (file, block) => removeItem(file, attribute(block));
const nest: Change = (file, block) => addBlock(file, block, "set {\n  name = 1\n  value = 2\n}", ["set"]);
const append =
  (text: string): Change =>
  (file, block) =>
    appendToTuple(file, x(block, "tuple"), text);
const dropItem =
  (index: number): Change =>
  (file, block) =>
    removeFromTuple(file, x(block, "tuple"), x(block, "tuple").items[index] ?? block);
const put =
  (key: string, value: string): Change =>
  (file, block) =>
    setObjectItem(file, x(block, "object"), key, value);
const dropKey: Change = (file, block) => removeObjectItem(file, x(block, "object"), "long");

const b = (body: string) => `b {\n${body.replace(/(^|\n)(?=[^\n])/g, "$1  ")}\n}\n`;
const LONG = "{\n  k = 2\n}";
const SET = "set {\n  name  = 1\n  value = 2\n}";

/** Title, text before, change and text after. Every text is as `terraform fmt` leaves it. */
// prettier-ignore
export const EDIT_CASES: readonly (readonly [string, string, Change, string])[] = [
  ["replaces a value", b("x = 1 # why"), set("x", "22"), b("x = 22 # why")],
  ["aligns a new attribute", b("a = 1\nb = 2"), set("long", "3", ["a"]), b("a    = 1\nlong = 3\nb    = 2")],
  ["aligns comments", b("a = 1 # one\nb = 2 # two"), set("a", "100"), b("a = 100 # one\nb = 2   # two")],
  ["stops aligning at a comment line", b("a = 1\n# why\nb = 2"), set("long", "3"), b("a = 1\n# why\nb    = 2\nlong = 3")],
  ["stops aligning at a long value", b("a    = 1\nlong = 2"), set("long", LONG), b("a = 1\nlong = {\n  k = 2\n}")],
  ["unpads a value that grows long", b("x    = 1\nlong = 2"), set("x", LONG), b("x = {\n  k = 2\n}\nlong = 2")],
  ["follows a lone closing bracket", b("x = [f(\n  1\n)]"), append("g({\n  k = 2\n})"), b("x = [f(\n  1\n  ), g({\n    k = 2\n})]")],
  ["aligns across a heredoc", b("a = <<-E\n  k = v\nE\nb = 2"), set("long", "3"), b("a    = <<-E\n  k = v\nE\nb    = 2\nlong = 3")],
  ["measures characters as drawn", b('x = {\n  "👍🏽" = 1\n}'), put("abcd", "2"), b('x = {\n  "👍🏽"    = 1\n  "abcd" = 2\n}')],
  ["sets a long value apart", b("a          = 1\ndepends_on = []"), set("x", LONG), b("a = 1\n\nx = {\n  k = 2\n}\n\ndepends_on = []")],
  ["opens an empty block", "b {}\n", set("a", "1"), b("a = 1")],
  ["opens a one-line block", "b { a = 1 }\n", set("long", "2"), b("a    = 1\nlong = 2")],
  ["removes an attribute", b("a   = 1\nx   = 2\nlng = 3"), drop, b("a   = 1\nlng = 3")],
  ["keeps a removed attribute's comment", b("a = 1\nx = 2 # why"), drop, b("a = 1\n# why")],
  ["leaves no double blank line", b("a = 1\n\nx = 2\n\nb = 3"), drop, b("a = 1\n\nb = 3")],
  ["leaves no blank last line", b("a = 1\n\nx = 2"), drop, b("a = 1")],
  ["empties a one-line block", "b { x = 1 }\n", drop, "b {}\n"],
  ["adds a block below its kind", b("set {}\n\nz = 1"), nest, b(`set {}\n\n${SET}\n\nz = 1`)],
  ["keeps packed blocks packed", b("set {}\nset {}"), nest, b(`set {}\nset {}\n${SET}`)],
  ["adds a top-level block", "b {}\n\nc {}\n", (file, block) => addTopLevelBlock(file, "n {}", block), "b {}\n\nn {}\n\nc {}\n"],
  ["adds a last block", "b {}\n", (file) => addTopLevelBlock(file, "n {}"), "b {}\n\nn {}\n"],
  ["fills an empty list", b("x = []"), append("1"), b("x = [1]")],
  ["opens an empty list", b("x = []"), append(LONG), b("x = [\n  {\n    k = 2\n  },\n]")],
  ["fills a list of comments", b("x = [\n  # none\n]"), append("1"), b("x = [\n  # none\n  1,\n]")],
  ["appends on one line", b("x = [1]"), append("2"), b("x = [1, 2]")],
  ["keeps a trailing comma", b("x = [\n  1, # one\n]"), append("2"), b("x = [\n  1, # one\n  2,\n]")],
  ["adds no trailing comma", b("x = [\n  1 # one\n]"), append("2"), b("x = [\n  1, # one\n  2\n]")],
  ["appends after a heredoc", b("x = [\n  <<-E\n    a\n  E\n]"), append("2"), b("x = [\n  <<-E\n    a\n  E\n  ,\n  2\n]")],
  ["appends to hugging brackets", b("x = [{\n  k = 1\n}]"), append(LONG), b("x = [{\n  k = 1\n  }, {\n  k = 2\n}]")],
  ["removes from hugging brackets", b("x = [{\n  k = 1\n  }, {\n  k = 2\n}]"), dropItem(1), b("x = [{\n  k = 1\n}]")],
  ["removes a first item", b("x = [1, 2]"), dropItem(0), b("x = [2]")],
  ["removes a last item", b("x = [1, 2]"), dropItem(1), b("x = [1]")],
  ["removes an only item", b("x = [1]"), dropItem(0), b("x = []")],
  ["removes an item's lines", b("x = [\n  1,\n  2,\n]"), dropItem(0), b("x = [\n  2,\n]")],
  ["fills an empty object", b("x = {}"), put("a.b", "1"), b('x = { "a.b" = 1 }')],
  ["extends a one-line object", b("x = { a = 1 }"), put("for", "2"), b('x = { a = 1, "for" = 2 }')],
  ["follows colons, quotes and commas", b('x = {\n  "a" : 1,\n}'), put("b", "2"), b('x = {\n  "a" : 1,\n  "b" : 2,\n}')],
  ["removes a key", b("x = {\n  a    = 1\n  long = 2\n}"), dropKey, b("x = {\n  a = 1\n}")],
];
