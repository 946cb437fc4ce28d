import { expect, test } from "vitest";
import { parseHclJson } from "../../server/src/hcl/json.js";
import { SourceFile } from "../../server/src/text/source.js";
import { showBody, textAt } from "./show.js";

const parseJson = (text: string, kind: "module" | "variables" = "module") =>
  parseHclJson(new SourceFile("main.tf.json", text), kind);

test.each([
  [
    {
      "//": "note",
      resource: { helm_release: { a: { set: [{ name: "${var.b}", value: 1 }], wait: null } } },
    },
    "resource helm_release a {set=[{'name'='<var.b>', 'value'=1}]; wait=null}",
  ],
  [
    { provider: [{ helm: [{ alias: "a" }, { debug: true }] }] },
    "provider helm {alias='a'}; provider helm {debug=true}",
  ],
  [
    { resource: { a: { b: { dynamic: { set: { iterator: "it", content: { name: "${it.key}" } } } } } } },
    "resource a b {dynamic set {iterator=it; content {name='<it.key>'}}}",
  ],
  [
    { data: { a: { b: { provider: "c.d", depends_on: ["e.f"], type: "g", metadata: {}, lifecycle: {} } } } },
    "data a b {provider=c.d; depends_on=[e.f]; type='g'; metadata {}; lifecycle {}}",
  ],
  [{ module: { a: { providers: { helm: "helm.b" } } } }, "module a {providers={helm=helm.b}}"],
  [
    { locals: { metadata: { "${a}": "b" }, provider: "c d" } },
    "locals {metadata={'<a>'='b'}; provider='c d'}",
  ],
  [
    { variable: { a: { type: "list(string)", default: ["${b"] } } },
    "variable a {type=list(string); default=['${b']}",
  ],
  [
    { terraform: { required_providers: { helm: { version: "3" } }, backend: { s3: {} }, cloud: {} } },
    "terraform {required_providers {helm={'version'='3'}}; backend s3 {}; cloud {}}",
  ],
])("reads %j", (json, expected) => {
  const { body, errors } = parseJson(JSON.stringify(json));
  expect(errors).toEqual([]);
  expect(showBody(body)).toBe(expected);
});

test("a variables file has neither blocks nor templates", () => {
  const { body } = parseJson('{"locals": {"a": "${b} $${c}"}}', "variables");
  expect(showBody(body)).toBe("locals={'a'='${b} $${c}'}");
});

test("ranges point into the file through JSON's escapes", () => {
  const file = parseJson('{"locals": {"a": "b\\\\.\\u00e9${f(\\"c\\")}d"}}');
  const value = file.body.blocks[0]?.body.attributes[0]?.value;
  const parts = value?.kind === "template" ? value.parts : [];
  expect(parts.map((part) => textAt(file, part))).toEqual([
    "b",
    "\\\\",
    ".",
    "\\u00e9",
    '${f(\\"c\\")}',
    "d",
  ]);
  expect(showBody(file.body)).toBe("locals {a='b\\.é<f('c')>d'}");
});

test.each([
  ['{"locals": {"a": 1 "b": 2}}', '"b"', "This is not valid JSON: comma expected.", "locals {a=1; b=2}"],
  ['{"locals": {"a": "${b", "c": 2}}', "${", 'This "${" is never closed. Add "}".', "locals {a='<b>'; c=2}"],
  ['{"resource": 1, "locals": {}}', "1", "Expected a JSON object.", "locals {}"],
  ['{"locals": {"a": 1, "a": 2}}', '"a"', '"a" is already set above. Remove one of the two.', "locals {a=1}"],
])("reports and survives %s", (text, place, message, tree) => {
  const file = parseJson(text);
  expect(file.errors.map((error) => [textAt(file, error), error.message])).toEqual([[place, message]]);
  expect(showBody(file.body)).toBe(tree);
});

test("deep nesting names the limit", () => {
  const { body, errors } = parseJson(`{"a": 1, "b": ${"[".repeat(50_000)}`, "variables");
  expect(errors).toMatchObject([{ code: "limit" }]);
  expect(body.attributes.map(({ name }) => name.text)).toEqual(["a", "b"]);
});
