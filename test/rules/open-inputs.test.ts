import { describe, expect, test } from "vitest";
import { findingsOf, releaseWith, severitiesOf, variable } from "./surroundings-support.js";

const ON_PROVIDER_3 = 'terraform {\n  required_providers {\n    helm = { version = "~> 3.0" }\n  }\n}\n';

describe("a required value that is missing", () => {
  const CONTROLLER = {
    repository: '"https://aws.github.io/eks-charts"',
    chart: '"aws-load-balancer-controller"',
  };
  const VARIABLES =
    variable("addon", "{}") + variable("text", '""') + variable("tags", "{}") + variable("region", '""');

  test.each([
    [{ values: "[var.text]" }, "info"],
    [{ values: "try(var.addon.values, [])" }, "info"],
    [{ values: "[yamlencode(local.all)]" }, "info"],
    [{ set: "[for name, value in var.addon : { name = name, value = value }]" }, "info"],
    [{ values: '[for name in fileset(path.root, "values/*") : file(name)]' }, "info"],
    [{ values: '[yamlencode({ vpcId = try(var.addon.vpc, var.addon["vpc"], "") })]' }, "error"],
    [{ values: "[yamlencode({ defaultTags = var.tags, region = var.region })]" }, "error"],
  ])("from %j is %s", async (given, severity) => {
    const locals = "locals {\n  all = merge({ replicaCount = 1 }, var.addon)\n}\n";
    const main = VARIABLES + locals + releaseWith({ ...CONTROLLER, ...given });
    expect(await severitiesOf("chart-value-required", { "main.tf": main })).toEqual([severity]);
  });

  test.each([
    ["", "error"],
    ["  text = var.extra_values\n", "info"],
  ])("under a call with %j is %s", async (argument, severity) =>
    expect(
      await severitiesOf("chart-value-required", {
        "main.tf": `${variable("extra_values", '""')}module "a" {\n  source = "./a"\n${argument}}\n`,
        "a/main.tf": VARIABLES + releaseWith({ ...CONTROLLER, values: "[var.text]" }),
      }),
    ).toEqual([severity]),
  );
});

test.each([
  ['lookup(var.addon, "version", "")', []],
  ['try(var.addon.version, "")', []],
  ['merge({ version = "" }, var.addon).version', []],
  ['lookup(var.addon, "version", "latest")', ["error"]],
  ['lookup({}, "version", "")', ["error"]],
  ['merge({ version = "" }, {}).version', ["error"]],
])("the version %s is %j", async (version, severities) => {
  const main = ON_PROVIDER_3 + variable("addon", "{}") + releaseWith({ version });
  expect(await severitiesOf("chart-version-invalid", { "main.tf": main })).toEqual(severities);
});

test.each([
  ["{}", "yamlencode(var.a)"],
  ['""', '"{${var.a}}"'],
])("the default %s in %s is no brace by mistake", async (empty, value) => {
  const main = variable("a", empty) + releaseWith({ set: `[{ name = "hosts", value = ${value} }]` });
  expect(await severitiesOf("set-value-brace", { "main.tf": main })).toEqual([]);
});

test.each([
  ["var.on", []],
  ["var.other", ["warning"]],
])("a dummy version in the other branch of %s is %j", async (condition, severities) => {
  const release = releaseWith({ count: "var.on ? 1 : 0", version: `${condition} ? "1.2.3" : "none"` });
  const main = variable("on", "true") + variable("other", "true") + release;
  expect(await severitiesOf("chart-version-invalid", { "main.tf": main })).toEqual(severities);
});

test("entries that are switched off under one dummy name are no duplicates", async () => {
  const entry = (name: string) => `{ name = var.on ? "${name}" : "unused", value = "${name}" }`;
  const main = variable("on", "false") + releaseWith({ set: `[${entry("a")}, ${entry("b")}]` });
  expect(await severitiesOf("set-duplicate", { "main.tf": main })).toEqual([]);
});

test("releases with OpenTofu's enabled may share a name", async () => {
  const release = (label: string, enabled: string) =>
    releaseWith({}, label).replace(/\}\n$/, `  lifecycle {\n    enabled = ${enabled}\n  }\n}\n`);
  const main = `variable "on" {}\n${release("a", "var.on")}${release("b", "!var.on")}`;
  expect(await severitiesOf("release-name-duplicate", { "main.tofu": main })).toEqual([]);
});

test.each([
  ["var.a", "var.a", true],
  ['"1"', "1", true],
  ["var.a", "var.b", false],
  ['"1"', "var.a", false],
])("of equal entries with %s and %s, removing one is safe: %s", async (first, second, safe) => {
  const set = `[{ name = "a", value = ${first} }, { name = "a", value = ${second} }]`;
  const main = variable("a", '"1"') + variable("b", '"1"') + releaseWith({ set });
  expect(await findingsOf("set-duplicate", { "main.tf": main })).toMatchObject([{ fixes: [{ safe }] }]);
});

test("moving a default's list to set_list is unsafe, as callers may pass text", async () => {
  const main = variable("a", '["x"]') + releaseWith({ set: '[{ name = "a", value = var.a }]' });
  expect(await findingsOf("set-value-collection", { "main.tf": main })).toMatchObject([
    { fixes: [{ safe: false }] },
  ]);
});
