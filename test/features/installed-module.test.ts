import { expect, test } from "vitest";
import { complete } from "../../server/src/features/completion/completion.js";
import { hover } from "../../server/src/features/hover/hover.js";
import { editing } from "./completion-support.js";

const calling = (name: string) => ({
  ".terraform/modules/modules.json": JSON.stringify({
    Modules: [{ Key: "app", Dir: ".terraform/modules/app" }],
  }),
  ".terraform/modules/app/main.tf":
    'variable "set" {}\nresource "helm_release" "this" {\n  chart = "./chart"\n  set = [for e in var.set : { name = e.name, value = e.value }]\n}\n',
  "main.tf": `module "app" {\n  source = "example/addon/aws"\n  set = [{ name = "${name}", value = "2" }]\n}\n`,
});

test("a caller's entry completes the keys of the installed module's chart", async () => {
  const { engine, root, cursor } = await editing(calling("controller.$0"));
  expect(complete(engine, [root], cursor).items.map(({ label }) => label)).toContain("kind");
});

test("hover on a caller's entry gives the chart's comment and the result", async () => {
  const { engine, root, cursor } = await editing(calling("replica$0Count"));
  const markdown = hover(engine.helmModules(root), cursor.file, cursor.offset)?.markdown;
  expect(markdown).toContain("How many pods run");
  expect(markdown).toContain("replicaCount: 2");
});
