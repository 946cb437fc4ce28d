import { describe, test } from "vitest";
import { chartShadowed } from "../../../server/src/rules/chart/chart-shadowed.js";
import { localChartAbsolutePath } from "../../../server/src/rules/chart/local-chart-absolute-path.js";
import { localChartDependencies } from "../../../server/src/rules/chart/local-chart-dependencies.js";
import { localChartMissing } from "../../../server/src/rules/chart/local-chart-missing.js";
import { ruleTester } from "../../support/rule-tester.js";

const CHART = "apiVersion: v2\nname: app\nversion: 1.0.0\n";
const ROOT = { "providers.tf": 'provider "helm" {}\n' };
const CALLER = { "root.tf": 'provider "helm" {}\nmodule "m" {\n  source = "./m"\n}\n' };
const release = (chart: string) => `resource "helm_release" "a" {\n  chart = ${chart}\n}\n`;

describe("a missing chart", () => {
  const check = ruleTester(localChartMissing);

  test("is found by its name", () =>
    check(
      { "main.tf": release('«"${path.module}/helm/app"»'), "charts/app/Chart.yaml": CHART },
      { fixed: release('"${path.module}/charts/app"') },
    ));

  test.each(['"./chart"', '"chart"'])("%s in a child module starts at the root", (chart) =>
    check(
      { ...CALLER, "m/main.tf": release(`«${chart}»`), "m/chart/Chart.yaml": CHART },
      { fixed: { "m/main.tf": release('"${path.module}/chart"') } },
    ),
  );

  test("gives way to a neighbour with a similar name", () =>
    check(
      { "main.tf": release('«"${path.module}/charts/wroker"»'), "charts/worker/Chart.yaml": CHART },
      { fixed: release('"${path.module}/charts/worker"') },
    ));

  test("is found in a branch", () =>
    check(
      { ...ROOT, "main.tf": release('var.ci ? «"./helm/app"» : "./app"'), "app/Chart.yaml": CHART },
      { severity: "warning", message: /^Plan will fail in this branch: / },
    ));

  test("in a child module's local is mended there", () =>
    check(
      {
        ...CALLER,
        "m/main.tf": release("local.chart"),
        "m/locals.tf": 'locals { chart = «"./chart"» }',
        "m/chart/Chart.yaml": CHART,
      },
      { fixed: { "m/locals.tf": 'locals { chart = "${path.module}/chart" }' } },
    ));

  test("is not one relative to a root module", () =>
    check({ ...ROOT, "main.tf": release('"./chart"'), "chart/Chart.yaml": CHART }));
  test("is not one relative to an unseen root", () => check(release('"./chart"')));
  test("is not one that git ignores", () =>
    check({ ...ROOT, "main.tf": release('"./build/app"'), ".gitignore": "build\n" }));
});

describe("an absolute path", () => {
  const check = ruleTester(localChartAbsolutePath);

  test.each(["type = bool", "default = false"])("is found in any branch, with %s", (variable) =>
    check(`variable "ci" {\n  ${variable}\n}\n${release('var.ci ? «"/ci/app"» : "./chart"')}`, {
      severity: "warning",
    }),
  );
  test("that is only a default is info", () =>
    check(`variable "c" {\n  default = «"/opt/app"»\n}\n${release("var.c")}`, { severity: "info" }));
  test.each(['"${path.cwd}/chart"', 'abspath("chart")'])("is a hint from %s", (chart) =>
    check(release(`«${chart}»`), { severity: "hint" }),
  );
  test("is one in the home directory", () =>
    check(release('«pathexpand("~/app")»'), { severity: "warning", message: /home directory/ }));
});

describe("a folder with the chart's name", () => {
  const check = ruleTester(chartShadowed);

  test("fails the run", () =>
    check({ ...ROOT, "main.tf": 'chart = «"app"»', "app/values.yaml": "" }, { severity: "error" }));
  test("is installed if it is a chart", () =>
    check({ ...ROOT, "main.tf": 'chart = «"app"»', "app/Chart.yaml": CHART }, { severity: "warning" }));
  test("does not matter in a child module", () =>
    check({
      ...CALLER,
      "m/main.tf": release('"app"\n  repository = "https://a.example"'),
      "m/app/values.yaml": "",
    }));
});

describe("dependencies", () => {
  const check = ruleTester(localChartDependencies);
  const parent = {
    "chart/Chart.yaml": `${CHART}dependencies:\n- { name: db, alias: store, repository: "https://a.example" }\n`,
  };

  test("that are missing get fetched", () =>
    check({ ...parent, "main.tf": release('«"./chart"»') }, { titles: ["Set dependency_update = true"] }));
  test("that are vendored are accepted", () =>
    check({
      ...parent,
      "main.tf": release('"./chart"'),
      "chart/charts/db/Chart.yaml": CHART.replace("app", "db"),
    }));
});

test("a path to Chart.yaml becomes its folder", () =>
  ruleTester(localChartMissing)(
    { ...ROOT, "main.tf": release('«"./chart/Chart.yaml"»'), "chart/Chart.yaml": CHART },
    { fixed: release('"./chart"') },
  ));
