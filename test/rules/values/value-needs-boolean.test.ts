import { test } from "vitest";
import { withLocalChart } from "../../../server/src/rules/chart-values/example-chart.js";
import { valueNeedsBoolean } from "../../../server/src/rules/values/value-needs-boolean.js";
import { beside, heredoc } from "../../support/rule-fixtures.js";
import { ruleTester } from "../../support/rule-tester.js";

const check = ruleTester(valueNeedsBoolean);

test.each([
  'set = [{ name = "ingress.enabled", value = «"false"», type = "string" }]',
  'values = [yamlencode({ ingress = { enabled = «"false"» } })]',
  heredoc('ingress:\n    enabled: «"false"»'),
])("makes a boolean of the text in %j", (text) =>
  check(text, { severity: "warning", values: { ingress: { enabled: false } } }),
);

test("sees that map(string) makes text of a boolean", () =>
  check(
    beside(
      'variable "metrics" {\n  type    = map(string)\n  default = { enabled = «false» }\n}',
      "values = [yamlencode({ metrics = var.metrics })]",
    ),
    { message: /^"metrics\.enabled" stays on: / },
  ));

test("is less sure of a chart's own switch", () =>
  check(heredoc('sidecar: { enabled: «"false"» }'), { severity: "info" }));

test.each([
  'set = [{ name = "ingress.enabled", value = "false" }]',
  heredoc('ingress: { enabled: "true" }'),
  heredoc('grafana.ini: { metrics: { enabled: "false" } }'),
  heredoc('config: { metrics: { enabled: "false" } }'),
  heredoc('podLabels: { enabled: "false" }'),
  `chart = "vault"\n${heredoc('serviceAccount: { create: "false" }')}`,
  withLocalChart(
    { "templates/a.yaml": "a: {{ .Values.ingress.enabled }}" },
    heredoc('ingress: { enabled: "false" }'),
  ),
])("accepts %j", (fixture) => check(fixture));
