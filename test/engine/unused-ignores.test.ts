import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { applyEdits } from "../../server/src/text/edit.js";
import { textOf } from "../../server/src/text/source.js";
import { engineWith } from "../support/engine.js";
import { COMMA, project, release, setting } from "./baseline-support.js";

const FINE = '{ name = "port", value = "80" }';
const ignoring = (rules: string, entry: string) => setting(`# tfhelm-ignore: ${rules}\n    ${entry}`);
const check = (files: Record<string, string>) => project(files).check(["."], { baselineFile: undefined });

test.each([
  ["alone on its line", ignoring("set-type (old)", FINE), setting(FINE)],
  ["at a line's end", release("wait = true # tfhelm-ignore: set-type"), release("wait = true")],
  ["first in a list", ignoring("set-type, set-value-comma", COMMA), ignoring("set-value-comma", COMMA)],
  ["last in a list", ignoring("set-value-comma, set-type", COMMA), ignoring("set-value-comma", COMMA)],
])("an unused rule %s is info, and can be removed", (_, text, fixed) => {
  const { engine, root } = engineWith({ "main.tf": text });
  const found = engine
    .check(root)
    .map(({ rule, severity, at, fixes: [fix] }) => [
      `${severity} ${rule} ${textOf(at)}`,
      fix?.preferred,
      applyEdits(text, fix?.edits ?? []),
    ]);
  expect(found).toEqual([["info unused-ignore set-type", false, fixed]]);
});

test("an unknown rule gets the nearest, in a values file too", () => {
  const { engine, root } = engineWith({
    "main.tf": release('values = [file("v.yaml")] # tfhelm-ignore: nonsense'),
    "v.yaml": "# tfhelm-ignore: values-boolean-wrd, values-duplicate-key\na: 1\n",
  });
  expect(engine.check(root).map(({ message }) => message)).toEqual([
    'This silences nothing: there is no rule "nonsense". See "tfhelm rules" for the list.',
    'This silences nothing: there is no rule "values-boolean-wrd". Did you mean "values-boolean-word"?',
  ]);
});

test("a name that no chart could split needs no comment", async () => {
  expect(await check({ "main.tf": ignoring("set-name-escaping", FINE) })).toEqual([
    "main.tf:8 unused-ignore",
  ]);
});

test.each([
  ["it is used", { "main.tf": ignoring("set-value-comma", COMMA) }],
  ["it ignores this rule too", { "main.tf": ignoring("set-type, unused-ignore", FINE) }],
  ["its rule is off", { "main.tf": ignoring("set-type", FINE), ".tfhelm.yaml": "rules: { set-type: off }" }],
  [
    "this rule is off",
    { "main.tf": ignoring("set-type", FINE), ".tfhelm.yaml": "rules: { unused-ignore: off }" },
  ],
  ["its rule lacks the chart", { "main.tf": ignoring("chart-key-unread", FINE) }],
  [
    "a chart could split the name",
    { "main.tf": ignoring("set-name-escaping", '{ name = "a.b.c", value = "d" }') },
  ],
  [
    "a module is not installed",
    { "main.tf": '# tfhelm-ignore: set-value-comma\nmodule "a" {\n  source = "example/helm/aws"\n}\n' },
  ],
  [
    "a called module needs it",
    {
      "main.tf": `module "a" {\n  source = "./a"\n  set    = [${COMMA}] # tfhelm-ignore: set-value-comma\n}\n`,
      "a/main.tf": `variable "set" {}\n${release("set = var.set")}`,
    },
  ],
])("a comment is left alone where %s", async (_, files) => {
  expect(await check(files)).toEqual([]);
});

const BY_VARIABLE = ignoring("set-value-comma", '{ name = "hosts", value = local.hosts }');

test("a comment that only another environment needs is left alone", async () => {
  const tree = project({
    ".tfhelm.yaml": 'environments: ["*.tfvars"]',
    "main.tf": `variable "hosts" {}\nlocals { hosts = var.hosts }\n${BY_VARIABLE}`,
    "dev.tfvars": 'hosts = "a"\n',
    "prod.tfvars": 'hosts = "a,b"\n',
  });
  expect(await tree.check(["."], { baselineFile: undefined, environment: "dev" })).toEqual([]);
});

test("a comment that only a module which links to the file needs is left alone", async () => {
  const tree = project({
    "a/main.tf": BY_VARIABLE,
    "a/locals.tf": 'locals { hosts = "a" }\n',
    "b/locals.tf": 'locals { hosts = "a,b" }\n',
  });
  fs.symlinkSync("../a/main.tf", path.join(tree.root, "b/main.tf"));
  expect(await tree.check(["."], { baselineFile: undefined })).toEqual([]);
  tree.change({ "b/locals.tf": 'locals { hosts = "b" }\n' });
  expect(await tree.check(["."], { baselineFile: undefined })).toEqual(["a/main.tf:8 unused-ignore"]);
});
