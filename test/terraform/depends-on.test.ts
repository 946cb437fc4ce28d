import { expect, test } from "vitest";
import { dependsOn } from "../../server/src/terraform/modules/resource.js";
import { instanceWith, only } from "./workspace-fixture.js";

const from = (body: string) => `resource "from" "x" {\n${body}\n}\n`;
const to = 'resource "to" "x" {}\n';
const call = (body = "") => `module "m" {\n source = "./m"\n ${body}\n}\n`;
const outputs = 'output "used" { value = to.x.id }\noutput "other" { value = 1 }\n';

test.each([
  ["nothing", false, to + from('a = "to.x"'), ""],
  ["a nested block", true, to + from("b { a = to.x[0].id }"), ""],
  ["a local", true, `${to}${from("a = local.a")}locals { a = false ? to.x.id : 1 }`, ""],
  ["a cycle of locals", false, `${to}${from("a = local.a")}locals { a = local.a }`, ""],
  ["another resource", true, `${to}${from("depends_on = [a.b]")}resource "a" "b" { c = to.x.id }`, ""],
  ["a quoted address", true, to + from('depends_on = ["to.x"]'), ""],
  ["an argument", true, to + call("a = to.x.id"), from("a = var.a")],
  ["an unused argument", false, to + call("a = to.x.id"), from("a = var.b")],
  ["a call's depends_on", true, to + call("depends_on = [to.x]"), from("")],
  ["an output", true, from("a = module.m.used") + call(), to + outputs],
  ["an unrelated output", false, from("a = module.m.other") + call(), to + outputs],
  ["a whole module", true, from("depends_on = [module.m]") + call(), to],
])("through %s: %s", (_, expected, rootText, childText) => {
  const root = instanceWith({ "main.tf": rootText, "m/main.tf": childText });
  const find = (type: string) =>
    only([root, ...root.children()].flatMap((instance) => instance.resources("resource", type)));
  expect(dependsOn(find("from"), find("to"))).toBe(expected);
});
