import { expect, test } from "vitest";
import { convert } from "./syntax-support.js";

const AROUND = {
  "releases.tf": `
resource "helm_release" "one" {}
resource "helm_release" "many" { count = 2 }
module "child" { source = "./child" }
locals {
  release = try(helm_release.many[0], null)
  both    = { a = helm_release.one.metadata, b = kubernetes_service.a.metadata }
  circle  = local.circle
}`,
  "child/main.tf": `
resource "helm_release" "this" {}
output "metadata" { value = helm_release.this.metadata }
output "name" { value = [helm_release.this.name] }`,
};
const output = (value: string) => `output "a" {\n  value = ${value}\n}\n`;

test.each([
  ["helm_release.one.metadata[0].name", "helm_release.one.metadata.name"],
  ['"v${helm_release.one.metadata.0.revision}"', '"v${helm_release.one.metadata.revision}"'],
  ["helm_release.many[1].metadata[0]", "helm_release.many[1].metadata"],
  ["helm_release.many[*].metadata[0].name", "helm_release.many[*].metadata.name"],
  ["helm_release.many.*.metadata.0.name", "helm_release.many.*.metadata.name"],
  ["one(helm_release.many[*].metadata)[0].name", "one(helm_release.many[*].metadata).name"],
  ["one(helm_release.one.metadata).name", "helm_release.one.metadata.name"],
  ["element(helm_release.one.metadata, 0)", "helm_release.one.metadata"],
  ["[for r in helm_release.many : r.metadata[0].name]", "[for r in helm_release.many : r.metadata.name]"],
  ["[for m in helm_release.one.metadata : m.name]", "[for m in helm_release.one.metadata[*] : m.name]"],
  [
    '"%{for r in helm_release.many}${r.metadata[0].name}%{endfor}"',
    '"%{for r in helm_release.many}${r.metadata.name}%{endfor}"',
  ],
  ["local.release.metadata[0].name", "local.release.metadata.name"],
  ["local.both.a[0].name", "local.both.a.name"],
  ["module.child.metadata[0].name", "module.child.metadata.name"],
  ["helm_release.one.postrender[0].args", "helm_release.one.postrender.args"],
])("%s becomes %s", (before, after) => {
  expect(convert(output(before), AROUND).text).toBe(output(after));
});

test.each([
  "kubernetes_service.a.metadata[0].name",
  "local.both.b[0].name",
  "local.circle.metadata[0]",
  "module.child.name[0]",
  "helm_release.many.*.metadata[0]",
  "helm_release.one.metadata[*].name",
  "[for helm_release in var.a : helm_release.one.metadata[0]]",
])("%s stays", (value) => {
  expect(convert(output(value), AROUND).text).toBe(output(value));
});

test("ignore_changes, self, each, and references inside blocks that move", () => {
  const code = (zero: string, set: string) => `resource "helm_release" "a" {
  for_each = helm_release.many
${set}
  lifecycle {
    ignore_changes = [metadata${zero}.notes, postrender${zero}.args, set, values[0]]
    postcondition {
      condition = self.metadata${zero}.revision > 0
    }
  }
}
resource "kubernetes_service" "a" {
  lifecycle {
    ignore_changes = [metadata[0].labels]
  }
}
`;
  expect(convert(code("[0]", "  set { value = each.value.metadata[0].name }"), AROUND).text).toBe(
    code("", "  set = [\n    { value = each.value.metadata.name },\n  ]"),
  );
});
