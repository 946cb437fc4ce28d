import { describe, test } from "vitest";
import { valuesBooleanWord } from "../../../server/src/rules/values/values-boolean-word.js";
import { valuesDuplicateKey } from "../../../server/src/rules/values/values-duplicate-key.js";
import { valuesInterpolationIndent } from "../../../server/src/rules/values/values-interpolation-indent.js";
import { valuesInvalidYaml } from "../../../server/src/rules/values/values-invalid-yaml.js";
import { valuesKeySetSyntax } from "../../../server/src/rules/values/values-key-set-syntax.js";
import { valuesListReplaced } from "../../../server/src/rules/values/values-list-replaced.js";
import { valuesTextDropped } from "../../../server/src/rules/values/values-text-dropped.js";
import { ruleTester } from "../../support/rule-tester.js";

const heredoc = (yaml: string) => `values = [<<-YAML\n${yaml.replace(/^/gm, "  ")}\nYAML\n]`;
const inFile = (yaml: string) => ({ "main.tf": 'values = [file("v.yaml")]', "v.yaml": yaml });
const withLocals = (yaml: string) => ({
  "main.tf": heredoc(yaml),
  "locals.tf": 'locals {\n  text = "one\\ntwo"\n  map  = { b = 1, c = 2 }\n}\n',
});

describe("values-invalid-yaml", () => {
  const check = ruleTester(valuesInvalidYaml);
  const appending = (text: string) => ({
    "main.tf": heredoc("a:\n  b: 1\n  ${var.extra}"),
    "v.tf": `variable "extra" {\n  default = "${text}"\n}\n`,
  });

  test.each(["{}", "[]"])("takes the default %j for an empty one", (text) => check(appending(text)));

  test("says where a default is put", () =>
    check(appending("«c»"), { message: /where this text is interpolated in main\.tf on line \d/ }));

  test("says the same of two branches once", () => check("values = [var.on ? «true» : false]"));

  test("marks the line in the file", () => check(inFile("a: 1\nb: «{{ .Release.Name }}»\n")));

  test("explains text that is encoded twice", () =>
    check('values = [yamlencode(«"a: 1"»)]', { message: /without encoding/ }));

  test("warns about a branch", () =>
    check(heredoc('a: 1\n%{ if var.on }\nb: «"x»\n%{ endif }'), { severity: "warning" }));

  test.each([
    "a:\n${var.more}\n  b: 1",
    'a: "{{ .Release.Name }}"',
    "a:\n%{ if var.on }\n  - x\n%{ endif }\n%{ if !var.on }\n  b: 1\n%{ endif }",
  ])("is silent on %j", (yaml) => check(heredoc(yaml)));

  test("is silent on an empty default", () =>
    check({ "main.tf": heredoc("a: ${var.v}: b"), "v.tf": 'variable "v" {\n  default = ""\n}\n' }));

  test("is silent on a stand-in for a release that is off", () =>
    check({
      "main.tf": `count = local.on ? 1 : 0\n${heredoc('a: ${local.on ? "x" : "@unset"}')}`,
      "locals.tf": "locals {\n  on = false\n}\n",
    }));

  test("explains a line break that a directive removes", () =>
    check(
      {
        "main.tf": 'values = [templatefile("v.tpl", {})]',
        "v.tpl": 'a: "x"\n%{~ if true ~}\n«b: 1»\n%{ endif }\n',
      },
      { message: /removes the line break/ },
    ));

  test("leaves an interpolation to its own rule", () => check(withLocals("a: |\n  ${local.text}\nb: 1")));
});

describe("values-interpolation-indent", () => {
  const check = ruleTester(valuesInterpolationIndent);
  const map = { b: 1, c: 2 };

  test.each([
    ["a: |\n  «${local.text}»\nb: 1", "error", { a: "one\ntwo\n", b: 1 }],
    ["a:\n  «${yamlencode(local.map)}»", "warning", { a: map }],
    ["a:\n  - «${yamlencode(local.map)}»", "warning", { a: [map] }],
    ["a:\n  «${indent(6, yamlencode(local.map))}»", "error", { a: map }],
    ["a: «${yamlencode(local.map)}»", "error", { a: map }],
    ["a: «${local.text}»\nb: 1", "error", { a: "one\ntwo", b: 1 }],
  ] as const)("mends %j", (yaml, severity, values) => check(withLocals(yaml), { severity, values }));

  test("counts the lines of a partly unknown map", () =>
    check(heredoc("a:\n  «${yamlencode({ b = var.b, c = 2 })}»"), { severity: "warning" }));

  test.each([
    "a:\n  ${indent(2, yamlencode(local.map))}",
    "a: 1\n${yamlencode(local.map)}",
    "a:\n  ${yamlencode({ b = 1 })}",
    'a:\n  - ${join("\\n  - ", ["x", "y"])}',
    "a:\n  ${var.unknown}",
  ])("is silent on %j", (yaml) => check(withLocals(yaml)));
});

describe("values-duplicate-key", () => {
  const check = ruleTester(valuesDuplicateKey);

  test("keeps the last key of a long path", () =>
    check(inFile(`${"section".repeat(20)}:\n  port: 1\n  «port»: 2\n`), {
      message: /^"section\w+…\w+\.port" loses/,
    }));

  test("merges two blocks", async () => {
    const yaml = "a:\n  b: 1\nx: 0\n«a»:\n  # kept\n  c: 2";
    const values = { a: { b: 1, c: 2 }, x: 0 };
    await check(heredoc(yaml), { severity: "warning", values });
    await check(inFile(yaml), { values });
  });

  test("does not choose between two values", () => check(heredoc("a: 1\n«a»: 2"), { fixed: {} }));

  test("removes a repeat", () =>
    check(heredoc("a: 1\n«a»: 1"), { severity: "hint", fixed: heredoc("a: 1") }));

  test.each([
    "a: &a\n  b: 1\nc:\n  <<: *a\n  b: 2",
    "%{ if var.on }\na: 1\n%{ else }\na: 2\n%{ endif }",
    "%{ if var.on }\na: 1\n%{ endif }\n%{ if !var.on }\na: 2\n%{ endif }",
  ])("is silent on %j", (yaml) => check(heredoc(yaml)));
});

describe("values-boolean-word", () => {
  const check = ruleTester(valuesBooleanWord);

  test.each([
    ["«on»: push", { on: "push" }],
    ["countries: [SE, «NO»]", { countries: ["SE", "NO"] }],
    ["env:\n  - name: A\n    value: «yes»", { env: [{ name: "A", value: "yes" }] }],
    ["updateMode: «Off»", { updateMode: "Off" }],
    ['logLevel: «${"off"}»', { logLevel: "off" }],
  ])("quotes %j", (yaml, values) => check(heredoc(yaml), { values }));

  test.each(["enabled: yes", "debug: off", 'mode: "off"', "mode: false", '"on": 1', "hostNetwork: no"])(
    "is silent on %j",
    (yaml) => check(heredoc(yaml)),
  );

  test("is silent on encoded text", () => check('values = [yamlencode({ on = 1, mode = "off" })]'));
});

describe("values-list-replaced", () => {
  const check = ruleTester(valuesListReplaced);

  test("counts the lost items", () =>
    check('values = ["a: [1, 2]", "«a»: [3]"]', { message: /loses 2 items/ }));

  test.each(["[]", "[1, 2]"])("accepts %s", (list) => check(`values = ["a: [1]", "a: ${list}"]`));
});

describe("values-text-dropped", () => {
  const check = ruleTester(valuesTextDropped);

  test("joins two documents", () => check(heredoc("a: 1\n«---»\nb: 2"), { values: { a: 1, b: 2 } }));

  test("does not join those that share a key", () => check(heredoc("a: 1\n«---»\na: 2"), { titles: [] }));

  test("marks a dedented line", () => check(inFile("  a: 1\n«b: 2»\n")));

  test("accepts separators around one document", () => check(inFile("# note\n---\na: 1\n---\n")));
});

describe("values-key-set-syntax", () => {
  const check = ruleTester(valuesKeySetSyntax);
  const nested = { controller: { image: { tag: "v2" } } };

  test("nests a path in YAML", () => check(heredoc("«controller.image.tag»: v2"), { values: nested }));

  test("nests a path in an object", () =>
    check('values = [yamlencode({ "«controller.image.tag»" = "v2" })]', { values: nested }));

  test("removes escapes", async () => {
    const values = { podLabels: { "a.io/b": "c" } };
    await check(heredoc(String.raw`podLabels: { «a\.io/b»: c }`), { values });
    await check(String.raw`values = [yamlencode({ podLabels = { "«a\\.io/b»" = "c" } })]`, { values });
  });

  test.each([
    "grafana.ini: {}",
    "cm:\n  admin.enabled: x",
    "service.beta.yaml: x",
    String.raw`m: { ^a\.b$: x }`,
  ])("is silent on %j", (yaml) => check(heredoc(yaml)));
});

describe("a directive on a variable's default", () => {
  const withSwitches = (yaml: string) => ({
    "main.tf": heredoc(yaml),
    "v.tf": 'variable "a" {\n  default = false\n}\nvariable "b" {\n  default = true\n}\n',
  });

  test("has its other branch checked", () =>
    ruleTester(valuesInvalidYaml)(withSwitches("x:\n  y: 1\n%{ if var.a }\n «z: 1»\n%{ endif }"), {
      severity: "warning",
      message: /^In this branch, apply will fail on invalid YAML/,
    }));

  test.each([
    "%{ if var.a }\nx: 1\n%{ endif }\n%{ if var.b }\nx: 2\n%{ endif }",
    "%{ if var.a }\nx:\n%{ endif }\n%{ if var.a }\n  y: 1\n%{ endif }\n%{ if !var.a }\nx: 2\n%{ endif }",
    "x:\n%{ if var.a == true }\n  - y\n%{ endif }\n%{ if var.a == false }\n  y: 1\n%{ endif }",
  ])("is not mixed with one that excludes it: %j", async (yaml) => {
    await ruleTester(valuesInvalidYaml)(withSwitches(yaml));
    await ruleTester(valuesDuplicateKey)(withSwitches(yaml));
  });
});

test.each([
  [heredoc("hosts:\n  - «*.example.com # any»"), { hosts: ["*.example.com"] }],
  [heredoc("host: {{ .Release.Name }}«.example.com»"), { host: "{{ .Release.Name }}.example.com" }],
  [inFile("a:\n«\tb: 1»\n\tc: 2\n"), { a: { b: 1, c: 2 } }],
  [{ "main.tf": 'values = [yamlencode(«file("v.yaml")»)]', "v.yaml": "a: 1\n" }, { a: 1 }],
])("invalid YAML is repaired: %j", (example, values) => ruleTester(valuesInvalidYaml)(example, { values }));

test("a key twice in an encoded object loses its first value", () =>
  ruleTester(valuesDuplicateKey)("values = [yamlencode({ a = { b = 1 }, «a» = { c = 2 } })]", {
    severity: "warning",
  }));

test("a certificate that is yet to be made needs indent", () =>
  ruleTester(valuesInterpolationIndent)(
    {
      "main.tf": heredoc(
        "ca: |\n  «${tls_self_signed_cert.a.cert_pem}»\nid:\n  ${tls_self_signed_cert.a.id}",
      ),
      "tls.tf": 'resource "tls_self_signed_cert" "a" {}\n',
    },
    { titles: ["Wrap it in indent(2, …)"] },
  ));

test.each([
  [0, "info"],
  [1, "error"],
] as const)("invalid YAML in interpolated text, with a count of %i, is %s", (count, severity) =>
  ruleTester(valuesInvalidYaml)(`count = ${count}\nvalues = ["site: \${"[REGION]«.example.com»"}"]`, {
    severity,
  }),
);
