import { describe, test } from "vitest";
import { analysisLimit } from "../../../server/src/rules/terraform/analysis-limit.js";
import { referenceCycle } from "../../../server/src/rules/terraform/reference-cycle.js";
import { fileNotFound } from "../../../server/src/rules/values/file-not-found.js";
import { fileNotText } from "../../../server/src/rules/values/file-not-text.js";
import { valuesHoldsPath } from "../../../server/src/rules/values/values-holds-path.js";
import { valuesType } from "../../../server/src/rules/values/values-type.js";
import { requiring } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";

const YAML = { "values.yaml": "a: 1\n" };
const values = { a: 1 };

const calling = (name: string, value: string) =>
  `module "app" {\n  source = "./app"\n\n  ${name} = ${value}\n}\n`;
const taking = (name: string, item: string) =>
  `variable "${name}" {}\nresource "helm_release" "a" {\n  values = [${item}]\n}\n`;

describe("values-type", () => {
  const check = ruleTester(valuesType);

  test.each([
    '«values» = "a: 1"',
    "«values» = <<-YAML\n  a: 1\nYAML",
    "«values» = { a = 1 }",
    "values = [«{ a = 1 }»]",
    'values = [«["a: 1"]»]',
    'values = concat([""], [«{ a = 1 }»])',
  ])("mends %j", (code) => check(code, { severity: "error", values }));

  test.each([
    ["", "values = [«var.v»]"],
    ["type = any", "«values» = var.v"],
    ["", 'values = ["a: «${var.v}»"]'],
  ])("leaves the choice to the user where only a default has the shape: %j, %s", (type, main) =>
    check(
      { "main.tf": main, "v.tf": `variable "v" {\n  ${type}\n  default = { a = 1 }\n}\n` },
      { fixed: {} },
    ),
  );

  test("mends a default whose type has the shape too", () =>
    check(
      {
        "main.tf": "values = [«var.v»]",
        "v.tf": 'variable "v" {\n  type = map(number)\n  default = { a = 1 }\n}\n',
      },
      { values },
    ));

  test("accepts null for a file that each checkout gets for itself", async () => {
    const main = (item: string) => `values = [${item}]`;
    const ITEM = 'fileexists("${path.module}/v.yaml") ? file("${path.module}/v.yaml") : null';
    await check({ "main.tf": main(ITEM), ".gitignore": "v.yaml\n", ...requiring(2) });
    await check({ "main.tf": main(`«${ITEM}»`), ...requiring(2) }, { safe: false });
  });

  test("reports null only on provider 2", async () => {
    await check({ "main.tf": 'values = ["a: 1", «null»]', ...requiring(2) }, { values });
    await check({ "main.tf": 'values = ["a: 1", null]', ...requiring(3) });
  });

  test.each(["", "default = null", "default = {}"])("is silent on a variable with %j", (body) =>
    check({ "main.tf": "values = [var.v]", "v.tf": `variable "v" {\n  ${body}\n}\n`, ...requiring(2) }),
  );
});

describe("values-holds-path", () => {
  const check = ruleTester(valuesHoldsPath);

  test("reads the file", () => check({ "main.tf": 'values = [«"values.yaml"»]', ...YAML }, { values }));

  test("reads the file in the caller that passes its name for text", () =>
    check(
      {
        "main.tf": calling("overrides", '«"values.yaml"»'),
        "app/main.tf": taking("overrides", "var.overrides"),
        ...YAML,
      },
      { safe: false, fixed: { "main.tf": calling("overrides", 'file("values.yaml")') } },
    ));

  test("reads it in the module whose variable asks for a file", () =>
    check(
      {
        "main.tf": calling("values_file", '"values.yaml"'),
        "app/main.tf": taking("values_file", "«var.values_file»"),
        ...YAML,
      },
      { safe: false, fixed: { "app/main.tf": taking("values_file", "file(var.values_file)") } },
    ));

  test("wraps only the branch that is a path", () =>
    check('values = [var.on ? «"values.yaml"» : ""]', {
      severity: "warning",
      fixed: 'values = [var.on ? file("values.yaml") : ""]',
    }));

  test("passes the content of a file that a resource writes", () =>
    check(
      {
        "main.tf": "values = [«local_file.v.filename»]",
        "v.tf": 'resource "local_file" "v" {\n  filename = "v.yaml"\n  content  = "a: 1"\n}\n',
      },
      { fixed: "values = [local_file.v.content]", values },
    ));

  test("knows a partly unknown path", () => check('values = [«"${var.env}/values.yaml"»]'));

  test("has no fix for a URL", () => check('values = [«"https://example.com/v.yaml"»]', { titles: [] }));

  test("accepts YAML that ends in a file's name", () => check('values = ["file: a.yaml", "", "# a.yaml"]'));
});

describe("file-not-found", () => {
  const check = ruleTester(fileNotFound);
  const ROOT = { "provider.tf": 'provider "helm" {}\n' };
  const MISSING = 'values = [file("${path.module}/local.yaml")]';

  test.each(["values.yml", "valeus.yaml", "conf/values.yaml"])("finds what %s means", (name) =>
    check({ "main.tf": `values = [file(«"\${path.module}/${name}"»)]`, ...YAML }, { values }),
  );

  test("adds path.module in a child module", () =>
    check(
      {
        ...ROOT,
        "main.tf": 'module "app" {\n  source = "./app"\n}\n',
        "app/main.tf": 'resource "helm_release" "a" {\n  values = [file(«"values.yaml"»)]\n}\n',
        "app/values.yaml": "a: 1\n",
      },
      {
        fixed: {
          "app/main.tf":
            'resource "helm_release" "a" {\n  values = [file("${path.module}/values.yaml")]\n}\n',
        },
      },
    ));

  test("follows a file into a set value", () =>
    check({ "main.tf": 'set = [{ name = "ca", value = file(«"ca.pem"») }]', ...ROOT }, { titles: [] }));

  test("is silent where the root is not known", () => check('values = [file("app/values.yaml")]'));

  test.each([
    'values = [try(file("x.yaml"), "")]',
    'values = [fileexists("x.yaml") ? file("x.yaml") : ""]',
    'values = [var.on && fileexists("x.yaml") ? file("x.yaml") : ""]',
    'count = fileexists("x.yaml") ? 1 : 0\nvalues = [file("x.yaml")]',
    'values = [file("/etc/app/values.yaml")]',
  ])("is silent on %j", (code) => check({ "main.tf": code, ...ROOT }));

  test("is silent on an ignored file", () => check({ "main.tf": MISSING, ".gitignore": "local.*\n" }));

  test("is silent on a generated file", () =>
    check({ "main.tf": MISSING, "f.tf": 'resource "local_file" "f" {\n  filename = "local.yaml"\n}\n' }));

  test("is silent on an empty default, and calm about another", async () => {
    const variable = (text: string) => ({ ...ROOT, "v.tf": `variable "v" {\n  default = "${text}"\n}\n` });
    await check({ "main.tf": 'values = [file("${var.v}.yaml")]', ...variable("") });
    await check(
      { "main.tf": 'values = [file(«"${var.v}.yaml"»)]', ...variable("dev") },
      { severity: "info" },
    );
  });
});

test("file-not-text names the encoding", () =>
  ruleTester(fileNotText)(
    { "main.tf": 'values = [file(«"${path.module}/v.yaml"»)]', "v.yaml": "a\0:\0 \x001\0" },
    { severity: "error", message: /UTF-16/ },
  ));

test("reference-cycle marks the reference that closes the cycle", () =>
  ruleTester(referenceCycle)(
    { "main.tf": "namespace = local.a", "l.tf": "locals {\n  a = local.b\n  b = «local.a»\n}\n" },
    { message: /local\.a depends on itself/ },
  ));

test("analysis-limit names the limit", () =>
  ruleTester(analysisLimit)('values = [«indent(9000000, "a\\nb")»]', {
    message: /8000000 characters in a string/,
  }));

test("a list in an interpolation is encoded", () =>
  ruleTester(valuesType)('values = [<<-YAML\n  a: «${["b"]}»\nYAML\n]', { values: { a: ["b"] } }));

test("decoded text is passed as it is", () =>
  ruleTester(valuesType)(
    { ...YAML, "main.tf": 'values = [«yamldecode(file("values.yaml"))»]' },
    { fixed: 'values = [file("values.yaml")]' },
  ));

test("a path in a local is read there", () =>
  ruleTester(valuesHoldsPath)(
    { ...YAML, "main.tf": "values = local.a", "l.tf": 'locals {\n  a = [«"values.yaml"»]\n}\n' },
    { values },
  ));
