import { expect, test } from "vitest";
import { OWN_SCOPE, tokenize } from "./tokenize.js";

test.each([
  ['resource "helm_release" web {\n}', "entity.name.type", ["resource"]],
  ['resource "helm_release" web {\n}', "variable.other.enummember", ['"helm_release"', "web"]],
  ['a = "# no" # one\n// two\n/* three */', "comment", ["# one", "// two", "/*", "three", "*/"]],
  ["a = [1, 2.5e3, s3-bucket2]", "constant.numeric", ["1", "2.5e3"]],
  ["a = [true, nullable, x.null, null]", "constant.language", ["true", "null"]],
  ["a = { for k, v in(x) : k => v if v }", "keyword.control", ["for", "in", "if"]],
  ["a = provider::aws::arn_parse(upper(b))", "support.function", ["provider::aws::arn_parse", "upper"]],
  ["a = var.b[0].c", "variable.other.member", ["b", "c"]],
  ["type = list(string)", "storage.type", ["string"]],
  ["a = b == c", "keyword.operator.assignment", ["="]],
  [String.raw`a = "\n \\ \. $$` + '{b}"', "constant.character.escape", ["\\n", "\\\\", "$${"]],
  [String.raw`a = "\n \\ \."`, "invalid", ["\\."]],
  ['a = "x${f("}")}y"', "support.function", ["f"]],
  ['a = "%{ if b }x%{~ else }y%{ endif ~}"', "keyword.control", ["if", "else", "endif"]],
  ['a = <<-EOT\n  "x ${b} # y\n  EOT\nc = 1', "string.unquoted", ['"x', "# y"]],
])("%j has the right %s", async (text, scope, expected) => {
  const { coloured, closed } = await tokenize(OWN_SCOPE, text);
  expect(coloured(scope)).toEqual(expected);
  expect(closed).toBe(true);
});

test.each(['a = "open', "a = <<EOT\n${open(\nEOT"])("%j leaves the next line alone", async (text) => {
  const { coloured, closed } = await tokenize(OWN_SCOPE, `${text}\nb = 1`);
  expect(coloured("constant.numeric")).toEqual(["1"]);
  expect(closed).toBe(true);
});
