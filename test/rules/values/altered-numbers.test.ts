import { test } from "vitest";
import { withLocalChart } from "../../../server/src/rules/chart-values/example-chart.js";
import { valueNeedsString } from "../../../server/src/rules/values/value-needs-string.js";
import { beside, heredoc } from "../../support/rule-fixtures.js";
import { ruleTester } from "../../support/rule-tester.js";

const check = ruleTester(valueNeedsString);
const SET_TAG = 'set = [{ name = "image.tag", value = var.tag }]';

test.each([
  'set = [{ name = "image.tag", value = «1.10» }]',
  "values = [yamlencode({ image = { tag = «1.10» } })]",
  beside('variable "tag" {\n  type    = string\n  default = «1.10»\n}', SET_TAG),
  beside("locals {\n  tag = «1.10»\n}", heredoc("image:\n    tag: ${local.tag}")),
  {
    "main.tf": 'values = [yamlencode(yamldecode(file("${path.module}/values.yaml")))]',
    "values.yaml": "image:\n  tag: «1.10»\n",
  },
])("finds the version whose zero Terraform drops: %j", (fixture) =>
  check(fixture, {
    severity: "warning",
    message: /^"image\.tag" gets 1\.1, not 1\.10: Terraform/,
    values: { image: { tag: "1.10" } },
  }),
);

test.each(["«1.10»", '«"1.10"»'])("does not quote %s for a variable that makes a number of it", (value) =>
  check(beside(`variable "tag" {\n  type    = number\n  default = ${value}\n}`, SET_TAG), {
    message: /Declare it as a string/,
    titles: [],
  }),
);

test.each([
  'set = [{ name = "image.tag", value = "1.10" }]',
  'set = [{ name = "image.tag", value = 1.25 }]',
  'set = [{ name = "image.tag", value = 10 }]',
  "values = [yamlencode({ sampleRate = 0.50 })]",
  heredoc("runAsUser: 1000650000"),
])("accepts %j", (text) => check(text));

test("is less sure of a whole version that is no tag", () =>
  check("values = [yamlencode({ schemaVersion = «2.0» })]", { severity: "info" }));

test("quotes an account id, which a template prints with an exponent", () =>
  check(heredoc("accountId: «012345678901»"), {
    message: /as 1\.2345678901e\+10/,
    values: { accountId: "012345678901" },
  }));

test("accepts an account id that the chart only dumps", () =>
  check(
    withLocalChart(
      { "templates/a.yaml": "{{ toYaml .Values.aws }}" },
      heredoc("aws: { accountId: 123456789012 }"),
    ),
  ));

const IDENTITY = 'data "aws_caller_identity" "own" {}';
const ACCOUNT = "data.aws_caller_identity.own.account_id";

test("knows that a computed account id is digits", () =>
  check(beside(IDENTITY, heredoc(`accountId: «\${${ACCOUNT}}»`)), {
    severity: "warning",
    fixed: beside(IDENTITY, heredoc(`accountId: "\${${ACCOUNT}}"`)),
  }));

test.each([
  `values = [yamlencode({ accountId = ${ACCOUNT} })]`,
  `set = [{ name = "accountId", value = ${ACCOUNT} }]`,
  heredoc(`podAnnotations: { role: "arn:aws:iam::\${${ACCOUNT}}:role/a" }`),
])("accepts a computed account id in %j", (text) => check(beside(IDENTITY, text)));
