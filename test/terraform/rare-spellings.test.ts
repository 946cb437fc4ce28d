import { expect, test } from "vitest";
import { possibleValues } from "../../server/src/terraform/values/inspect.js";
import { instanceWith, plain, valueIn } from "./workspace-fixture.js";

test("a resource can be named with the resource prefix", () => {
  const instance = instanceWith('resource "a" "b" {\n count = 1\n name = "n"\n}');
  const value = valueIn(instance, "[resource.a.b[0].name, resource.a.b[0].id, resource.a.missing.id]");
  expect(plain(value)).toEqual(["n", "?a.b[0].id", "?"]);
});

test.each([
  ['variable "on" { default = true }', ["a"]],
  ['variable "on" {}', ["?", "a"]],
])("compact leaves no branch in which an item is null: %s", (variable, expected) => {
  const item = valueIn(instanceWith(variable), 'compact([var.on ? "a" : null])[0]');
  expect(possibleValues(item).map(plain)).toEqual(expected);
});
