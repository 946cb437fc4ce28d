import { test } from "vitest";
import { withLocalChart } from "../../../server/src/rules/chart-values/example-chart.js";
import { setValueStrayCharacters } from "../../../server/src/rules/set/set-value-stray-characters.js";
import { beside } from "../../support/rule-fixtures.js";
import { ruleTester } from "../../support/rule-tester.js";

const check = ruleTester(setValueStrayCharacters);
const entry = (name: string, value: string) => `set = [{ name = "${name}", value = ${value} }]`;
const printing = (template: string, text: string) => withLocalChart({ "templates/a.yaml": template }, text);

test.each([String.raw`«"\"true\""»`, `«"'true'"»`])(
  "takes the quotes off %s, and keeps it a string",
  (value) =>
    check(entry("podLabels.spot", value), { severity: "info", values: { podLabels: { spot: "true" } } }),
);

test.each([String.raw`«"{\"a\", \"b\"}"»`, '«"{a, b}"»', '«"{ a,b }"»', '«"{${join(", ", ["a", "b"])}}"»'])(
  "trims the items of %s",
  (value) => check(entry("hosts", value), { values: { hosts: ["a", "b"] } }),
);

test.each(["{{ toYaml .Values.podLabels }}", "a: {{ .Values.podLabels.spot | quote }}"])(
  "warns where the chart has %s",
  (template) => check(printing(template, entry("podLabels.spot", `«"'true'"»`)), { severity: "warning" }),
);

test("is silent where the chart prints the value bare", () =>
  check(printing("a: {{ .Values.podLabels.spot }}", entry("podLabels.spot", `"'true'"`))));

test("only hints at quotes around other text, and applies nothing", () =>
  check(entry("listen", `«"'*'"»`), { severity: "hint", values: { listen: "'*'" } }));

test("trims the line break of a file", () =>
  check(
    { "main.tf": entry("image.tag", '«file("${path.module}/VERSION")»'), VERSION: "v2\n" },
    { severity: "info", values: { image: { tag: "v2" } } },
  ));

test("accepts a file of several lines", () =>
  check({ "main.tf": entry("config", 'file("${path.module}/app.ini")'), "app.ini": "[a]\nb\n" }));

test("leaves a local's text alone", () =>
  check(beside(`locals {\n  spot = "'true'"\n}`, entry("podLabels.spot", "«local.spot»")), { titles: [] }));

test.each([
  entry("csp", `"'self'"`),
  entry("query", `"'a' or 'b'"`),
  entry("prefix", '"> "'),
  entry("empty", `"''"`),
  entry("hosts", '"{a,b}"'),
  entry("config", String.raw`"{\"a\": 1}"`),
  'set_list = [{ name = "separators", value = [" - "] }]',
])("accepts %j", (text) => check(text));
