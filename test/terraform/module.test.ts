import path from "node:path";
import { expect, test } from "vitest";
import { instanceWith, only, plain, valueIn, workspaceWith } from "./workspace-fixture.js";

test("a module is the Terraform files of its folder", () => {
  const names = ["a.tf", "a.tofu", "b.tf", ".hidden.tf", "b.tf~", "#b.tf#", "c.tfvars", "sub.tf/d.tf"];
  const { root, workspace } = workspaceWith({
    ...Object.fromEntries(names.map((name) => [name, ""])),
    "e.tf.json": "{}",
    "f.tf": Buffer.from("\uFEFFa", "utf16le"),
  });
  const { files, unreadable } = workspace.module(root);
  expect(files.map(({ source }) => path.basename(source.path))).toEqual(["a.tofu", "b.tf", "e.tf.json"]);
  expect(unreadable).toEqual([
    { path: path.join(root, "f.tf"), cause: "it is encoded as UTF-16, not UTF-8" },
  ]);
});

test("override files replace attributes, locals and whole types of nested blocks", () => {
  const instance = instanceWith({
    "main.tf": `locals { a = "base" }
resource "helm_release" "x" {
  name  = "base"
  chart = local.a
  set { name = "base" }
  set_list { name = "kept" }
}`,
    "a_override.tf": `locals { a = "new" }
resource "helm_release" "x" {
  name = "new"
  dynamic "set" {
    for_each = ["new"]
    content { name = set.value }
  }
}`,
  });
  const release = only(instance.resources("resource", "helm_release"));
  expect(["name", "chart"].map((name) => plain(release.argument(name)?.value))).toEqual(["new", "new"]);
  expect(plain(only(release.nested("set")).object)).toEqual({ name: "new" });
  expect(plain(only(release.nested("set_list")).object)).toEqual({ name: "kept" });
});

test("a change parses only that file again, and shows in new instances", () => {
  const { root, workspace, instances } = workspaceWith({
    "a.tf": "locals { a = local.b }",
    "b.tf": "locals { b = 1 }",
  });
  const [untouched] = workspace.module(root).files;
  expect(only(instances())).toBe(only(instances()));
  workspace.sources.setOverlay(path.join(root, "b.tf"), "locals { b = 2 }");
  expect(plain(valueIn(only(instances()), "local.a"))).toBe(2);
  expect(workspace.module(root).files[0]).toBe(untouched);
});

test.each([
  [{ "main.tf": "" }, false],
  [{ "main.tf": 'provider "helm" {}' }, true],
  [{ "main.tf": 'terraform {\n backend "s3" {}\n}' }, true],
  [{ ".terraform.lock.hcl": "" }, true],
  [{ "prod.tfvars": "" }, true],
  [{ "terraform.tfstate": "{}" }, true],
])("whether %j is deployable", (files, expected) => {
  expect(instanceWith(files).isDeployable).toBe(expected);
});
