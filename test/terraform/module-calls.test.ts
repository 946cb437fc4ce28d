import path from "node:path";
import { expect, test } from "vitest";
import { Mark } from "../../server/src/terraform/values/marks.js";
import { instanceWith, only, plain, valueIn, workspaceWith } from "./workspace-fixture.js";

const call = (name: string, source: string, body = "") =>
  `module "${name}" {\n source = "${source}"\n ${body}\n}\n`;

test("gives one instance for each chain of callers and each key", () => {
  const { instances } = workspaceWith({
    "dev/main.tf": call("app", "../app", 'name = "dev"'),
    "prod/main.tf": call("app", "../app", 'for_each = toset(["a", "b"])\n name = each.key'),
    "app/main.tf": `variable "name" {}\n${call("chart", "../chart", "name = var.name")}`,
    "chart/main.tf": 'variable "name" {}',
  });
  expect(instances("chart").map((each) => [each.address, plain(valueIn(each, "var.name"))])).toEqual([
    ["module.app.module.chart", "dev"],
    ['module.app["a"].module.chart', "a"],
    ['module.app["b"].module.chart', "b"],
  ]);
});

test("a second call of one name, which Terraform refuses, makes no instance", () => {
  const { instances } = workspaceWith({ "main.tf": call("m", "./m").repeat(2), "m/main.tf": "" });
  expect(instances("m").map(({ address }) => address)).toEqual(["module.m"]);
});

test("callers follow edits", () => {
  const { root, workspace, instances } = workspaceWith({ "main.tf": "", "m/main.tf": "" });
  expect(only(instances("m")).address).toBe("");
  workspace.sources.setOverlay(path.join(root, "new.tf"), call("m", "./m"));
  expect(only(instances("m")).address).toBe("module.m");
  workspace.sources.setOverlay(path.join(root, "new.tf"), undefined);
  expect(only(instances("m")).address).toBe("");
});

test("modules that call each other or themselves still have an instance", () => {
  const { instances } = workspaceWith({
    "a/main.tf": call("b", "../b") + call("self", "./"),
    "b/main.tf": call("a", "../a"),
  });
  expect(only(instances("a")).address).toBe("module.a");
  expect(only(instances("a")).children()).toEqual([]);
});

test("multiplying calls are capped", () => {
  const level = (next: string) => call("m", `../${next}`, "count = 200");
  const files = {
    "a/main.tf": level("b"),
    "b/main.tf": level("c"),
    "c/main.tf": level("d"),
    "d/main.tf": "",
  };
  expect(workspaceWith(files).instances("d")).toHaveLength(100);
});

test("a resource inherits the presence of its module call", () => {
  const child = instanceWith(
    { "main.tf": call("m", "./m", "count = 0"), "m/main.tf": 'resource "a" "b" {}' },
    "m",
  );
  expect([child.address, only(child.resources("resource", "a")).presence]).toEqual(["module.m[0]", "off"]);
});

test("reads outputs one by one, and keeps their references and marks", () => {
  const root = instanceWith({
    "main.tf": call("m", "./m", "input = module.m.fixed.a") + call("remote", "example/vpc/aws"),
    "m/main.tf": `variable "input" {}
resource "azurerm_public_ip" "x" {}
output "fixed" { value = { a = "a" } }
output "echo" { value = var.input }
output "ip" { value = azurerm_public_ip.x.ip_address }
output "secret" {
  value     = "s"
  sensitive = true
}`,
  });
  expect(plain(valueIn(root, "[module.m.echo, module.m.ip, module.remote.id]"))).toEqual([
    "a",
    "?azurerm_public_ip.x.ip_address",
    "?module.remote.id",
  ]);
  expect(valueIn(root, "module.m.secret").marks).toBe(Mark.sensitive);
});
