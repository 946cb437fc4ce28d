import { expect, test } from "vitest";
import { checkFully } from "../../server/src/engine/check-paths.js";
import { planVettedFixes } from "../../server/src/engine/fixes/plan.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith, requiring } from "../support/engine.js";

const library = (body: string) =>
  `resource "helm_release" "a" {\n  name  = "a"\n  chart = "oci://registry.example.com/a:1.0.0"\n  ${body}\n}\n`;

/** A module in `app` that gives `values` one string, where a list is due. */
function calledFrom(folder: string, values: string) {
  const { engine, root } = engineWith({
    "app/main.tf": `variable "values" {}\n${library(`values = ${values}`)}`,
    "app/versions.tf": requiring(3)["versions.tf"],
    [`${folder}/main.tf`]: 'module "app" {\n  source = "../../app"\n  values = "a: 1"\n}\n',
  });
  return { engine, selection: select(engine, [root]) };
}

test.each([
  ["envs/prod", "var.values", true],
  ["examples/complete", '"a: 1"', true],
  ["examples/complete", "var.values", false],
  ["test/fixture", "var.values", false],
])("called from %s, the fix of values = %s is safe: %s", async (folder, values, safe) => {
  const { engine, selection } = calledFrom(folder, values);
  expect(await checkFully(engine, selection)).toMatchObject([{ rule: "values-type", fixes: [{ safe }] }]);
  const { rewrites } = await planVettedFixes(engine, selection, (fix) => fix.safe);
  expect(rewrites).toHaveLength(safe ? 1 : 0);
});
