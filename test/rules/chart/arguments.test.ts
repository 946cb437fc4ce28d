import { describe, expect, test } from "vitest";
import { checkNow, withChartData } from "../../../server/src/engine/check-paths.js";
import { select } from "../../../server/src/engine/selection.js";
import { chartRetired } from "../../../server/src/rules/chart/chart-retired.js";
import { chartVersionInvalid } from "../../../server/src/rules/chart/chart-version-invalid.js";
import { engineWith } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";
import { mirrored, set } from "../chart-values/charts.js";

describe("a sensitive argument", () => {
  const INDEX = "apiVersion: v1\nentries:\n  app:\n  - { name: app, version: 1.2.3, urls: [a.tgz] }\n";
  const LISTED = { ...mirrored({}), "mirror/index.yaml": INDEX };

  test.each([
    ["version", "hunter2", "chart-version-invalid", {}],
    ["version", "~7.7", "chart-version-invalid", {}],
    ["version", "7.7.7", "chart-not-found", LISTED],
    ["version", "7.7.7", "chart-key-unread", mirrored({ "templates/a.yaml": "a: 1" }, "app", "7.7.7")],
    ["chart", "hunter2", "chart-not-found", LISTED],
    ["chart", "hunter2/app", "chart-source-invalid", {}],
    ["repository", "hunter2.example.com", "chart-source-invalid", {}],
  ])("%s = %j is not shown by %s", async (name, secret, rule, files) => {
    const { engine, root } = engineWith({
      ...files,
      "main.tf": `${name} = var.secret\n${set("b", '"1"')}`,
      "variables.tf": `variable "secret" {\n  default   = "${secret}"\n  sensitive = true\n}\n`,
    });
    const selection = select(engine, [root]);
    const findings = await withChartData(engine, () => checkNow(engine, selection));
    expect(findings.map((finding) => finding.rule)).toContain(rule);
    const shown = findings.flatMap(({ message, fixes }) => [message, ...fixes.map(({ title }) => title)]);
    expect(shown.join("\n")).not.toContain(secret);
    expect(
      findings.filter(({ at, holdsSecret }) => at.file.path.endsWith("variables.tf") && !holdsSecret),
    ).toEqual([]);
  });
});

test.each([
  ["false", "info"],
  ["true", "error"],
] as const)("a dummy version of a release with enabled = %s is %s", (enabled, severity) =>
  ruleTester(chartVersionInvalid)(
    {
      "main.tf": "count = var.enabled ? 1 : 0\nversion = var.chart_version",
      "variables.tf": `variable "enabled" {\n  default = ${enabled}\n}\nvariable "chart_version" {\n  default = «"unused"»\n}\n`,
    },
    { severity },
  ),
);

test("a pinned chart is not moved unasked to a registry that may lack its version", () =>
  ruleTester(chartRetired)(
    'repository = «"https://aws.github.io/eks-charts"»\nchart = "aws-node-termination-handler"',
    {
      message: /Check that it has this version\.$/,
      titles: ["Use oci://public.ecr.aws/aws-ec2/helm"],
      fixed: {},
    },
  ));
