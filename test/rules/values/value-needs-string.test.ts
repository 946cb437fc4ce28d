import { test } from "vitest";
import { valueNeedsString } from "../../../server/src/rules/values/value-needs-string.js";
import { heredoc } from "../../support/rule-fixtures.js";
import { ruleTester } from "../../support/rule-tester.js";

const check = ruleTester(valueNeedsString);

test("adds the type to an entry", () =>
  check('set = [{ name = "env[0].value", value = «6» }]', {
    severity: "info",
    values: { env: [{ value: "6" }] },
  }));

test("quotes a label in YAML", () =>
  check(heredoc("podLabels: { a: «true» }"), { fixed: heredoc('podLabels: { a: "true" }') }));

test("escapes the quotes inside a quoted string", () =>
  check('values = ["podLabels: { a: «1» }"]', { values: { podLabels: { a: "1" } } }));

test("quotes a literal in yamlencode, and converts an expression", () =>
  check("values = [yamlencode({ podAnnotations = { a = «true», b = «1 + 1» } })]", {
    fixed: 'values = [yamlencode({ podAnnotations = { a = "true", b = tostring(1 + 1) } })]',
  }));

test.each([
  ["1.10", "1.1"],
  ["20250317", "2.0250317e+07"],
])("warns that the tag %s is printed as %s", (tag, printed) =>
  check(heredoc(`image: { tag: «${tag}» }`), {
    severity: "warning",
    message: new RegExp(`as ${printed.replace("+", "\\+")}:`),
    values: { image: { tag } },
  }),
);

test("quotes the interpolation that gives a tag", () =>
  check(heredoc('tag: «${"20250317"}»'), { values: { tag: "20250317" } }));

test.each([
  heredoc("image: { tag: 1.25 }"),
  heredoc("replicas: 20250317"),
  heredoc("podLabels: { a: null }"),
  heredoc("metrics: { labels: { enabled: true } }"),
  'set = [{ name = "image.tag", value = "20250317" }]',
])("accepts %j", (text) => check(text));

const withVariable = (body: string, text: string) =>
  `variable "x" {\n  ${body}\n}\nresource "helm_release" "app" {\n  ${text}\n}\n`;

test("quotes in a heredoc are bare, though the default above it is a quoted string", () =>
  check(withVariable('default = "0123"', heredoc("podLabels: { a: «${var.x}» }")), {
    values: { podLabels: { a: "0123" } },
  }));

test("adds the type to a loop that gives only labels", () =>
  check('set = [for k, v in { a = "1", b = "c" } : { name = "podLabels.${k}", value = «v» }]', {
    values: { podLabels: { a: "1", b: "c" } },
  }));

test.each([
  'set = [{ name = "podLabels.a", value = «var.x» }]',
  'set = [{ name = "podLabels.a", value = «var.x ? "true" : "false"» }]',
  heredoc("podLabels: { a: «${var.x}» }"),
])("knows the type of an unknown value: %j", (text) =>
  check(withVariable("type = bool", text), { message: /as a boolean/ }),
);

test.each([
  'set = [{ name = "podLabels.a", value = var.x, type = "string" }]',
  'set = [{ name = "podLabels.a", value = "is-${var.x}" }]',
  heredoc('podLabels: { a: "${var.x}" }'),
  heredoc("podLabels:\n    a: |\n      ${var.x}"),
  "values = [yamlencode({ podLabels = { a = tostring(var.x) } })]",
])("accepts an unknown boolean as text: %j", (text) => check(withVariable("type = bool", text)));

test("warns of a toleration's value, which no chart quotes", () =>
  check('set = [{ name = "tolerations[0].value", value = «"true"» }]', {
    severity: "warning",
    values: { tolerations: [{ value: "true" }] },
  }));

test("quotes an item of a selector's values", () =>
  check("values = [yamlencode({ matchExpressions = [{ values = [«true»] }] })]", {
    values: { matchExpressions: [{ values: ["true"] }] },
  }));

test("quotes in the file what yamldecode has read from it", () =>
  check(
    {
      "main.tf": 'values = [yamlencode(yamldecode(file("${path.module}/values.yaml")))]',
      "values.yaml": "podLabels:\n  spot: «true»\n",
    },
    { fixed: { "values.yaml": 'podLabels:\n  spot: "true"\n' } },
  ));
