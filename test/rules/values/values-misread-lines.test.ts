import { describe, test } from "vitest";
import { templateVariableMissing } from "../../../server/src/rules/values/template-variable-missing.js";
import { valuesBooleanWord } from "../../../server/src/rules/values/values-boolean-word.js";
import { valuesCutAtHash } from "../../../server/src/rules/values/values-cut-at-hash.js";
import { valuesKeyAsText } from "../../../server/src/rules/values/values-key-as-text.js";
import { valuesKeySetSyntax } from "../../../server/src/rules/values/values-key-set-syntax.js";
import { valuesType } from "../../../server/src/rules/values/values-type.js";
import { beside, heredoc } from "../../support/rule-fixtures.js";
import { ruleTester } from "../../support/rule-tester.js";

describe("values-key-as-text", () => {
  const check = ruleTester(valuesKeyAsText);

  test.each(["«tag:»v2", "«tag=»v2", '«tag =» "v2"'])("makes a key of %s", (line) =>
    check(heredoc(`image:\n    ${line}`), { values: { image: { tag: "v2" } } }),
  );

  test.each([
    "image:\n    nginx:1.27",
    "selector: name=web",
    "config: |\n    port = 80",
    'selector:\n    "name=web"',
    "args:\n    - name=web",
  ])("accepts %j", (yaml) => check(heredoc(yaml)));
});

describe("values-cut-at-hash", () => {
  const check = ruleTester(valuesCutAtHash);
  const withText = (text: string, yaml: string) => beside(`locals {\n  text = "${text}"\n}`, heredoc(yaml));

  test.each(["#alerts", "team #2"])("quotes %j", (text) =>
    check(withText(text, "channel: «${local.text}»"), { values: { channel: text } }),
  );

  test("has no fix inside other text", () =>
    check(withText("#2", "title: team «${local.text}»"), { titles: [] }));

  test.each([
    withText("#alerts", 'channel: "${local.text}"'),
    withText("#alerts", "channel: a # ${local.text}"),
    withText("#alerts", "config: |\n    channel: ${local.text}"),
    withText("#top", "url: https://example.com/${local.text}"),
    withText("#", "${local.text}a: 1"),
    withText("x", "storageClass: #gp2"),
  ])("accepts %j", (text) => check(text));
});

describe("values-key-set-syntax", () => {
  const check = ruleTester(valuesKeySetSyntax);

  test.each([
    heredoc(String.raw`subnets: «a\,b\,c»`),
    String.raw`values = [yamlencode({ subnets = «join("\\,", ["a", "b", "c"])» })]`,
  ])("removes the escapes of commas in %j", (text) => check(text, { values: { subnets: "a,b,c" } }));

  test("accepts an LDAP name", () => check(heredoc(String.raw`user: CN=Doe\,J,DC=example`)));
});

describe("what a template is given", () => {
  const rendering = (variables: string, template: string) => ({
    "main.tf": `values = [templatefile("\${path.module}/v.tftpl", ${variables})]`,
    "v.tftpl": template,
    "variables.tf":
      'variable "unset" {\n  default = null\n}\nvariable "zones" {\n  type = set(string)\n}\nvariable "db" {\n  default = { host = "a" }\n}\n',
  });

  test("cannot be null", () =>
    ruleTester(valuesType)(rendering("{ a = null }", "a: «${a}»\n"), { message: /is null/ }));

  test("can be null by default", () => ruleTester(valuesType)(rendering("{ a = var.unset }", "a: ${a}\n")));

  test("cannot be a set", () =>
    ruleTester(valuesType)(rendering("{ a = var.zones }", "a: «${a}»\n"), {
      fixed: { "v.tftpl": "a: ${jsonencode(a)}\n" },
    }));

  test("must have the attributes that it uses", () =>
    ruleTester(templateVariableMissing)(rendering('{ db = { host = "a" } }', "a: ${db.«hots»}\n"), {
      message: /Did you mean "host"\?$/,
    }));

  test.each([
    rendering(
      '{ db = { host = "a" } }',
      "a: ${try(db.port, 1)}\n%{ if can(db.port) }b: ${db.port}%{ endif }\n",
    ),
    rendering("{ db = var.db }", "a: ${db.port}\n"),
  ])("may lack one in %j", (files) => ruleTester(templateVariableMissing)(files));
});

describe("values-boolean-word", () => {
  const check = ruleTester(valuesBooleanWord);

  test("sees the word that yamldecode reads", () =>
    check(
      {
        "main.tf": 'values = [yamlencode(yamldecode(file("${path.module}/values.yaml")))]',
        "values.yaml": "country: «NO»\n",
      },
      { message: /yamldecode reads the bare word/, values: { country: "NO" } },
    ));

  test("takes off for text among numbers in quotes", () =>
    check(heredoc('parameters: { max_connections: "200", fsync: «off» }'), {
      values: { parameters: { max_connections: "200", fsync: "off" } },
    }));

  test("accepts off among other types", () => check(heredoc('cache: { size: "200", port: 80, fsync: off }')));
});
