import { describe, test } from "vitest";
import { setDuplicate } from "../../../server/src/rules/set/set-duplicate.js";
import { setListIndex } from "../../../server/src/rules/set/set-list-index.js";
import { setValueBrace } from "../../../server/src/rules/set/set-value-brace.js";
import { setValueCollection } from "../../../server/src/rules/set/set-value-collection.js";
import { setValueComma } from "../../../server/src/rules/set/set-value-comma.js";
import { beside } from "../../support/rule-fixtures.js";
import { ruleTester } from "../../support/rule-tester.js";

const giving = (blocks: string, value: string) =>
  beside(blocks, `set = [{ name = "config", value = ${value} }]`);

test("the brokers of an MSK cluster have commas between them", () =>
  ruleTester(setValueComma)(
    giving('resource "aws_msk_cluster" "main" {}', "«aws_msk_cluster.main.bootstrap_brokers_tls»"),
    { titles: ["Escape the commas"] },
  ));

describe("a service account's key", () => {
  const check = ruleTester(setValueBrace);
  const KEY = 'resource "google_service_account_key" "dns" {}';

  test("is JSON once it is decoded", () =>
    check(giving(KEY, "«base64decode(google_service_account_key.dns.private_key)»"), {
      titles: ["Escape the value, so that it stays text"],
    }));

  test("is harmless before that", () => check(giving(KEY, "google_service_account_key.dns.private_key")));
});

describe("the text of a map", () => {
  const check = ruleTester(setValueCollection);

  test("moves to values where Kubernetes takes a map", () =>
    check('set = [{ name = "resources", value = «yamlencode({ limits = { cpu = "1" } })» }]', {
      severity: "info",
      values: { resources: { limits: { cpu: "1" } } },
    }));

  test("ends a set_list early", () =>
    check('set_list = [{ name = "tolerations", value = «[jsonencode({ key = "a" })]» }]', {
      message: /^Apply will fail: Helm ends the list of "tolerations"/,
    }));

  test("is accepted as configuration", () => check(giving("", "yamlencode({ a = 1 })")));
});

describe("lines of YAML", () => {
  const check = ruleTester(setValueCollection);
  const entry = (name: string, value: string) => `set = [{ name = "${name}", value = ${value} }]`;

  test.each([String.raw`"- name: A\n  value: b\n"`, String.raw`"- name: A\n  value: b,c\n"`])(
    "are accepted where a chart may take text: %s",
    (value) => check(entry("extraEnv", value)),
  );

  test.each([
    entry("extraEnv", '«yamlencode([{ name = "A" }])»'),
    entry("tolerations", String.raw`«"- key: a\n"»`),
    entry("affinity", String.raw`«"nodeAffinity:\n  a: b\n"»`),
  ])("stay text unless the user chooses: %s", (main) =>
    check(main, { severity: "info", titles: ["Give it through values with yamlencode"], fixed: {} }),
  );
});

test("the key of a dynamic block over an unknown list is an index", () =>
  ruleTester(setListIndex)(
    beside(
      'variable "hosts" {\n  type = list(string)\n}',
      'dynamic "set" {\n  for_each = var.hosts\n  content {\n    name  = "hosts«.${set.key}»"\n    value = set.value\n  }\n}',
    ),
    { titles: ["Write the index as [${set.key}]"] },
  ));

describe("a loop", () => {
  const check = ruleTester(setListIndex);
  const over = (type: string, name: string) =>
    beside(
      `variable "hosts" {\n  type = ${type}\n}`,
      `set = [for i, host in var.hosts : { name = "${name}", value = "a" }]`,
    );

  test.each([
    ["hosts«.${i}».name", "hosts[${i}].name"],
    ["hosts«.${i}»", "hosts[${i}]"],
  ])("over an unknown list needs brackets in %s", (name, fixed) =>
    check(over("list(string)", name), { fixed: over("list(string)", fixed) }),
  );

  test.each([
    over("map(string)", "hosts.${i}"),
    over("list(number)", "tcp.${host}"),
    over("list(string)", "hosts.h${i}"),
  ])("gives real keys in %j", (text) => check(text));

  test("with a fixed name keeps only its last value", () =>
    ruleTester(setDuplicate)('set = [for zone in ["a", "b"] : { name = "«zones»", value = zone }]', {
      message: /also set in another pass of the loop/,
    }));

  test("over defaults and overrides may repeat a name", () =>
    ruleTester(setDuplicate)(
      'set = [for it in [{ k = "a", v = "1" }, { k = "a", v = "2" }] : { name = it.k, value = it.v }]',
    ));
});

describe("a branch that the defaults do not take", () => {
  const check = ruleTester(setValueComma);
  const VARIABLES = 'variable "a" {\n  default = { list = "x,y" }\n}\nvariable "b" {\n  default = "x,y"\n}';
  const looping = (items: string, value: string) =>
    beside(
      VARIABLES,
      `dynamic "set" {\n  for_each = var.a.list != "x,y" ? ${items} : []\n  content {\n    name  = "a"\n    value = ${value}\n  }\n}`,
    );

  test("does not have the default that its condition rules out", async () => {
    await check(looping("[var.a.list]", "set.value"));
    await check(looping("[1]", "var.a.list"));
    await check(beside(VARIABLES, 'set = var.b == "x,y" ? [] : [{ name = "a", value = var.b }]'));
  });

  test("has the other defaults", () => check(looping("[1]", "«var.b»")));
});
