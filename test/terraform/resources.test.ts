import { describe, expect, test } from "vitest";
import { deepMarks } from "../../server/src/terraform/values/inspect.js";
import { Mark } from "../../server/src/terraform/values/marks.js";
import { textOf } from "../../server/src/text/source.js";
import { instanceWith, only, plain, valueIn, workspaceWith } from "./workspace-fixture.js";

const resourcesWith = (body: string, rest = "") =>
  instanceWith(`variable "x" {}\nresource "a" "b" {\n${body}\n}\n${rest}`).resources("resource", "a");

describe("count and for_each", () => {
  test.each([
    ["count = 2\nv = count.index", ["a.b[0] on 0", "a.b[1] on 1"]],
    ["count = 0\nv = count.index", ["a.b[0] off 0"]],
    ["count = var.x\nv = count.index", ["a.b[0] unknown 0"]],
    ["count = length(a.b)\nv = 1", ["a.b[0] unknown 1"]],
    ["for_each = { z = 1, y = 2 }\nv = each.value", ['a.b["y"] on 2', 'a.b["z"] on 1']],
    ["for_each = {}\nv = each.key", ["a.b off ?"]],
    ["for_each = var.x\nv = each.value", ["a.b unknown ?"]],
    ["for_each = merge(var.x, { y = 1 })\nv = each.key", ['a.b["y"] on y', "a.b unknown ?"]],
  ])("%j", (body, expected) => {
    const shown = resourcesWith(body).map(
      (each) => `${each.address} ${each.presence} ${String(plain(each.argument("v")?.value))}`,
    );
    expect(shown).toEqual(expected);
  });

  test("a block that a default switches off does not see that default", () => {
    const [off] = resourcesWith("count = var.on ? 1 : 0\nv = var.on", 'variable "on" { default = false }');
    expect([off?.presence, off?.argument("v")?.value.kind]).toEqual(["off", "unknown"]);
  });

  test("a huge count is cut short", () => {
    const resources = resourcesWith("count = 1e9");
    expect([resources.length, resources.at(-1)?.presence]).toEqual([257, "unknown"]);
  });

  test("only code that is itself off sees an off resource as on", () => {
    const other =
      'resource "c" "d" {\n count = 0\n name = "d"\n}\nlocals { name = try(c.d[0].name, "none") }';
    const nameWhen = (count: number) =>
      plain(only(resourcesWith(`count = ${count}\nv = local.name`, other)).argument("v")?.value);
    expect([nameWhen(0), nameWhen(1)]).toEqual(["d", "none"]);
  });
});

describe("references", () => {
  const instance = () =>
    instanceWith(`variable "x" {}
resource "kubernetes_namespace" "n" {
  metadata { name = "apps" }
}
resource "azurerm_public_ip" "maybe" {
  count = var.x ? 1 : 0
  name  = "ip"
  zones = null
}
resource "azurerm_public_ip" "each" {
  for_each = toset(["a"])
  name     = each.key
}
resource "random_password" "p" { length = 8 }
data "kubernetes_secret" "s" {}
data "template_file" "t" {
  template = "replicas: $\${count}"
  vars     = { count = 2 }
}`);

  test.each([
    ["kubernetes_namespace.n.metadata[0].name", "apps"],
    ["kubernetes_namespace.n.metadata.0.name", "apps"],
    ["kubernetes_namespace.n.id", "apps"],
    ["kubernetes_namespace.n.metadata[0].uid", "?kubernetes_namespace.n.metadata.0.uid"],
    ["azurerm_public_ip.maybe[0].name", "ip"],
    ["azurerm_public_ip.maybe[0].ip_address", "?azurerm_public_ip.maybe[0].ip_address"],
    ["azurerm_public_ip.maybe[0].zones", "?azurerm_public_ip.maybe[0].zones"],
    ["length(azurerm_public_ip.maybe)", "?"],
    ['azurerm_public_ip.each["a"].name', "a"],
    ["data.template_file.t.rendered", "replicas: 2"],
  ])("%s", (expression, expected) => {
    expect(plain(valueIn(instance(), expression))).toEqual(expected);
  });

  test.each([
    ["random_password.p.result", Mark.sensitive],
    ['data.kubernetes_secret.s.data["token"]', Mark.sensitive],
    ["random_password.p.length", Mark.none],
  ])("marks of %s", (expression, marks) => {
    expect(deepMarks(valueIn(instance(), expression))).toBe(marks);
  });
});

describe("nested blocks", () => {
  const dynamic = (forEach: string) =>
    `dynamic "set" {\n for_each = ${forEach}\n iterator = it\n content { v = it.value }\n}`;

  test.each([
    [`set { v = 0 }\n${dynamic("[1, 2]")}\nset { v = 3 }`, "0 1 2 3", false],
    [dynamic("[]"), "(?)", false],
    [dynamic("var.x"), "(?)", true],
    [dynamic("var.x ? [1] : []"), "(1)", true],
    [dynamic("concat([1], var.x)"), "1 (?)", true],
    [dynamic("concat([1], var.x ? [2] : [])"), "1 (2)", true],
  ])("%j", (body, expected, hasUnknown) => {
    const resource = only(resourcesWith(body));
    const shown = resource.nested("set").map(({ object, certain }) => {
      const text = String(plain(object.members.get("v")?.value));
      return certain ? text : `(${text})`;
    });
    expect([shown.join(" "), resource.hasUnknownBlocks("set")]).toEqual([expected, hasUnknown]);
  });

  test("they remember where they are written", () => {
    const { object } = only(only(resourcesWith(dynamic("[1]"))).nested("set"));
    const site = object.members.get("v")?.site;
    expect([textOf(object.origin), site && textOf(site)]).toEqual(["content { v = it.value }", "it.value"]);
  });
});

describe("a test for an empty value", () => {
  const decided = (expression: string, body = "") =>
    valueIn(instanceWith(`variable "x" {}\nresource "a" "b" {\n${body}\n}\n`), expression);

  test.each([
    ['a.b.ip_address != ""', true],
    ["a.b.id == null", false],
    ['"" == a.b.arn', false],
  ])("%s is assumed to be %s", (expression, value) => {
    expect(decided(expression)).toMatchObject({ value, marks: Mark.assumed });
  });

  test.each([
    ['a.b.description != ""', ""],
    ['a.b.id != "x"', ""],
    ['var.x != ""', ""],
    ['try(a.b[0].id, "") != ""', "count = var.x"],
  ])("%s stays unknown", (expression, body) => {
    expect(decided(expression, body).kind).toBe("unknown");
  });
});

test.each([
  ['filename = "${path.module}/values.yaml"', "a: 1"],
  ['filename = "missing.yaml"', "?data.local_file.a.content"],
  ['filename = "values.yaml"\ndepends_on = [local_file.made]', "?data.local_file.a.content"],
  ["filename = local_file.made.filename", "?data.local_file.a.content"],
])("the content of a local_file data source with %j is %s", (body, expected) => {
  const { instances } = workspaceWith({
    "main.tf": `data "local_file" "a" {\n${body}\n}\nresource "local_file" "made" { filename = "values.yaml" }\n`,
    "values.yaml": "a: 1",
  });
  expect(plain(valueIn(only(instances(".")), "data.local_file.a.content"))).toBe(expected);
});
