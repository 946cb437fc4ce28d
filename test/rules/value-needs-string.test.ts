import { test } from "vitest";
import { valueNeedsString } from "../../server/src/rules/values/value-needs-string.js";
import { ruleTester } from "../support/rule-tester.js";

const check = ruleTester(valueNeedsString);
const heredoc = (yaml: string) => `values = [<<-YAML\n  ${yaml}\nYAML\n]`;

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
