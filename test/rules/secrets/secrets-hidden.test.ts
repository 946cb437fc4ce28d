import path from "node:path";
import picocolors from "picocolors";
import { expect, test } from "vitest";
import { findingReport } from "../../../server/src/cli/report/text.js";
import { hover } from "../../../server/src/features/hover/hover.js";
import { engineWith } from "../../support/engine.js";

const RULES_OFF = { ".tfhelm.yaml": 'rules: { secret-in-code: "off", secret-in-plan: "off" }\n' };

test.each([
  [
    "a value that a comma splits",
    { "main.tf": 'set {\n  name  = "password"\n  value = "walnut,walnut=7"\n}' },
  ],
  [
    "a literal under any name in set_sensitive",
    { "main.tf": 'set_sensitive = [{ name = "a=b", value = "walnut" }]' },
  ],
  [
    "another entry on the line",
    { "main.tf": 'set = [{ name = "a", value = "x,y" }, { name = "token", value = "walnut" }]' },
  ],
  ["code that does not parse", { "main.tf": 'locals {\n  password = "walnut\\q"\n}\n' }],
])("the report does not show %s", (_, files) => {
  const { engine, root } = engineWith({ ...files, ...RULES_OFF });
  const report = findingReport(engine.check(root), picocolors.createColors(false));
  expect(report).toContain("this line holds a secret");
  expect(report).not.toContain("walnut");
});

test("hover masks a literal under a secret's name", () => {
  const { engine, root } = engineWith('set = [{ name = "auth.password", value = "walnut" }]');
  const read = engine.sources.read(path.join(root, "main.tf"));
  if (read.status !== "read") throw new Error("main.tf is missing");
  const shown = hover(engine.helmModules(root), read.source, read.source.text.indexOf("auth."));
  expect(shown?.markdown).toContain("password: (sensitive value)");
  expect(shown?.markdown).not.toContain("walnut");
});

test.each([
  'set = [{ name = "users.${var.key}.password", value = var.key }]',
  'set = [{ name = "users.${var.key}.password", value = "k3X9Tq7w" }]',
  'set = [{ name = "podAnnotations.example.com/${var.key}", value = "a" }]',
  'set = [{ name = "${var.key}.0", value = "a" }]',
  'set = [{ name = "${var.key}[2]", value = "a" }]',
  'set = [{ name = "${var.key}.enabled", value = "false", type = "string" }]',
  'set = [{ name = "podAnnotations.${var.key}", value = "true" }]',
  'values = ["${var.key}:\\n  country: no"]',
  'values = ["${var.key}:\\n  a: 1\\n  a: 2"]',
  'values = ["${var.key}:\\n  password: k3X9Tq7w"]',
])("no message or title shows the sensitive part of a key in %s", (main) => {
  const variables = 'variable "key" {\n  default   = "walnut"\n  sensitive = true\n}\n';
  const { engine, root } = engineWith({ "main.tf": main, "variables.tf": variables });
  const texts = engine
    .check(root)
    .flatMap(({ message, fixes }) => [message, ...fixes.map(({ title }) => title)]);
  expect(texts.join()).toContain("(sensitive value)");
  expect(texts.filter((text) => text.includes("walnut"))).toEqual([]);
});
