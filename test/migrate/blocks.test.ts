import { expect, test } from "vitest";
import { parseHcl } from "../../server/src/hcl/parse.js";
import { convertBlocks } from "../../server/src/helm/syntax/blocks.js";
import { applyEdits } from "../../server/src/text/edit.js";
import { SourceFile } from "../../server/src/text/source.js";
import { BLOCK_CASES } from "./block-cases.js";
import { convert } from "./syntax-support.js";

test.each(BLOCK_CASES)("%s", (_, before, after) => {
  expect(convert(before)).toEqual({ text: after, obstacles: [] });
});

test.each(BLOCK_CASES)("with CRLF line ends: %s", (_, before, after) => {
  expect(convert(before.replaceAll("\n", "\r\n")).text).toBe(after.replaceAll("\n", "\r\n"));
});

test("converts one kind alone", () => {
  const file = new SourceFile(
    "main.tf",
    'provider "helm" {\n\tkubernetes {}\n\tregistry {\n\t\turl = "a"\n\t}\n}\n',
  );
  const edits = parseHcl(file).body.blocks.flatMap(
    (block) => convertBlocks({ file, block }, "registry").edits,
  );
  expect(applyEdits(file.text, edits)).toBe(
    'provider "helm" {\n\tkubernetes {}\n\tregistries = [\n\t\t{\n\t\t\turl = "a"\n\t\t},\n\t]\n}\n',
  );
});

test("mends a block inside an object", () => {
  const code = (exec: string) =>
    `provider "helm" {\n  kubernetes = {\n    ${exec} {\n      command = "a"\n    }\n  }\n}\n`;
  expect(convert(code("exec")).text).toBe(code("exec ="));
});

test("leaves other providers' blocks alone", () => {
  const code = 'provider "flux" {\n  kubernetes {}\n}\nresource "other" "a" {\n  set {}\n}\n';
  expect(convert(code).text).toBe(code);
});

test.each([
  ["postrender {}\npostrender {}", /^postrender \{\}: There can be only one postrender/],
  ['dynamic "set" {\nfor_each = []\n}', /needs for_each and one content block/],
  ["set {\nname {}\n}", /Neither provider has a name block in set/],
  ["set {\nname = \n}", /does not parse/],
  ["set = []\nset = []\nset {}", /"set" is already set above/],
  ["set_string {}", /^set_string: Provider 3 has no set_string/],
])("says why it cannot convert %j", (body, reason) => {
  const code = `resource "helm_release" "app" {\n${body}\n}\n`;
  expect(convert(code)).toEqual({ text: code, obstacles: [expect.stringMatching(reason)] });
});

test("in JSON, only what provider 3 would refuse is an obstacle", () => {
  const obstacles = (app: object) =>
    convert(JSON.stringify({ resource: { helm_release: { app } } }), {}, "main.tf.json").obstacles;
  expect(obstacles({ set: [{ name: "a", value: "b" }], postrender: { binary_path: "a" } })).toEqual([]);
  expect(obstacles({ set: { name: "a", value: "b" } })).toEqual([
    expect.stringContaining('Give "set" a list of objects'),
  ]);
});

test.each([
  ["~> 2.12", "~> 3.1"],
  ["2.17.0", "~> 3.1"],
  [">= 2.9, < 3", "~> 3.1"],
  [">= 1.0", ">= 3.1"],
  ["~> 3.0", "~> 3.0"],
])("the constraint %s becomes %s", (before, after) => {
  const code = (version: string) =>
    `terraform {\n  required_providers {\n    helm  = { version = "${version}" }\n    other = { version = "~> 2.0" }\n  }\n}\n`;
  expect(convert(code(before)).text).toBe(code(after));
});
