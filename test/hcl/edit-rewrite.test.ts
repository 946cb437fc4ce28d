import { expect, test } from "vitest";
import { rewriteText, wrapExpression, type TextPiece } from "../../server/src/terraform/rewrite.js";
import { toText } from "../../server/src/terraform/values/convert.js";
import { editor, release } from "../helm/edit-support.js";

const LOCALS = 'locals {\n  a = "one.two"\n}\n';
const module = (expression: string, locals = LOCALS) => ({
  "main.tf": release(`description = ${expression}`) + locals,
});

/** Replaces the last `target` in the string, or inserts where `|` stands in it. */
function rewritten(expression: string, target: string, replacement: string | TextPiece[]) {
  return editor(
    3,
    module(expression),
  )(({ resource }) => {
    const value = resource.argument("description")?.value;
    const text = value?.kind === "map" ? [...value.members.values()][0]?.key : value && toText(value);
    if (!text) throw new Error("not a string");
    const at = text.chars.lastIndexOf(target.replace("|", ""));
    const start = at + Math.max(target.indexOf("|"), 0);
    return rewriteText(text, start, target.includes("|") ? start : at + target.length, replacement);
  })?.changed;
}

test.each([
  ['"a.b"', "a|.", "\\", String.raw`"a\\.b"`],
  [String.raw`"a\"b\"c"`, '"b"', "b", '"abc"'],
  [String.raw`"a\.b"`, "\\.", "\\.", String.raw`"a\\.b"`],
  ['"${var.x}.b"', "|.b", "\\", '"${var.x}\\\\.b"'],
  ['"a{b}"', "a", "$", '"$${b}"'],
  ['"$x{b}"', "x", "", '"$${b}"'],
  ['"a$${b}"', "{b", "b", '"a$b}"'],
  ["<<-E\n  a: 1\nE", "1", '"\\"\nb: ${x}', '<<-E\n  a: "\\"\n  b: $${x}\nE'],
  ["{ key = 1 }", "ey", "eys", "{ keys = 1 }"],
  ["{ key = 1 }", "k|ey", "\\.", String.raw`{ "k\\.ey" = 1 }`],
])("in %s, %j becomes %j", (before, target, replacement, after) => {
  expect(rewritten(before, target, replacement)).toEqual(module(after));
});

test("follows a local to its literal", () => {
  expect(rewritten('"x.${local.a}"', "e|.t", "\\")).toEqual(
    module('"x.${local.a}"', LOCALS.replace(".", "\\\\.")),
  );
});

test("keeps a dollar sign from escaping a new interpolation", () => {
  expect(rewritten('"a"', "a", ["$", { expression: "var.x" }])).toEqual(module('"${"$"}${var.x}"'));
});

test("leaves computed characters alone", () => {
  expect(rewritten('md5("a")', "c", "x")).toBeUndefined();
});

test("closes a call below a heredoc's marker", () => {
  const result = editor(
    3,
    module("<<-E\n  a\nE"),
  )(({ resource }) => {
    const site = resource.argument("description")?.site;
    return site && wrapExpression(site, "trimspace(", ")");
  });
  expect(result?.changed).toEqual(module("trimspace(<<-E\n  a\nE\n)"));
});
