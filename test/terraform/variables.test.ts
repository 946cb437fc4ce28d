import { expect, test } from "vitest";
import { Mark } from "../../server/src/terraform/values/marks.js";
import { instanceWith, only, plain, valueIn, workspaceWith } from "./workspace-fixture.js";

test("variable files apply in Terraform's order", () => {
  const assign = (names: string, value: string) => names.replace(/\w/g, `$& = "${value}"\n`);
  const { instances } = workspaceWith({
    "main.tf": "abcde".replace(/\w/g, 'variable "$&" { default = "default" }\n'),
    "terraform.tfvars": assign("bcde", "tfvars"),
    "a.auto.tfvars": assign("cde", "auto a"),
    "b.auto.tfvars.json": '{"d": "auto b", "e": "auto b"}',
    "given.tfvars": assign("e", "given"),
  });
  const values = valueIn(only(instances(".", ["given.tfvars"])), "[var.a, var.b, var.c, var.d, var.e]");
  expect(plain(values)).toEqual(["default", "tfvars", "auto a", "auto b", "given"]);
});

test.each([
  ['default = "a"', Mark.assumed],
  ['default = ""', Mark.assumed | Mark.placeholder],
  ["default = null", Mark.assumed | Mark.placeholder],
  ["sensitive = true", Mark.sensitive],
])("marks a variable with %s", (body, marks) => {
  expect(valueIn(instanceWith(`variable "a" { ${body} }`), "var.a").marks).toBe(marks);
});

test("the empty members of a default object are placeholders, and the others are not", () => {
  const instance = instanceWith('variable "a" { default = { name = "x", inner = { values = {} } } }');
  expect(valueIn(instance, "var.a.inner.values").marks).toBe(Mark.assumed | Mark.placeholder);
  expect(valueIn(instance, "var.a.name").marks).toBe(Mark.assumed);
});

test("a variable without a value is an unknown with its type and reference", () => {
  const value = valueIn(instanceWith('variable "a" { type = object({ b = number }) }'), "var.a.b");
  expect(plain(value)).toBe("?var.a.b");
  expect(value).toMatchObject({ type: { kind: "number" } });
});

test("a caller's arguments are converted, and null gives way only where it is not allowed", () => {
  const child = instanceWith(
    {
      "main.tf": 'module "m" {\n source = "./m"\n a = 1\n b = null\n c = null\n}',
      "m/terraform.tfvars": 'd = "ignored"',
      "m/main.tf": `variable "a" { type = string }
variable "b" { default = "b" }
variable "c" {
  default  = "c"
  nullable = false
}
variable "d" { default = "d" }`,
    },
    "m",
  );
  expect(plain(valueIn(child, "[var.a, var.b, var.c, var.d]"))).toEqual(["1", null, "c", "d"]);
  expect(plain(valueIn(child, "[path.module, path.root]"))).toEqual(["m", "."]);
  expect(plain(valueIn(child.root, "[path.module, terraform.workspace]"))).toEqual([".", "?"]);
});

test("a cycle of locals is a failure, and an undeclared name is only unknown", () => {
  const instance = instanceWith("locals {\n a = local.b\n b = local.a\n}");
  expect(plain(valueIn(instance, "[local.a, local.c, var.d, e.f.g]"))).toEqual(["!cycle", "?", "?", "?"]);
});

test("a very long chain of locals ends at a limit", () => {
  const locals = Array.from({ length: 5000 }, (_, index) => `a${index} = local.a${index + 1}\n`);
  expect(plain(valueIn(instanceWith(`locals {\n${locals.join("")}}`), "local.a0"))).toBe("!limit");
});
