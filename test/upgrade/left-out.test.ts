import { expect, test } from "vitest";
import { MIRROR, release, tree } from "./support.js";

const ofChart = (label: string, chart: string) =>
  `resource "helm_release" "${label}" {\n  name  = "${label}"\n  chart = ${chart}\n}\n`;

const FILES = {
  "main.tf": release('"1.0.0"'),
  "own.tf": ofChart("own", '"./charts/own"'),
  "archive.tf": ofChart("archive", '"https://bob:hunter2@example.com/app-1.0.0.tgz"'),
  "given.tf": `variable "chart" {}\n${ofChart("given", "var.chart")}`,
  "addons.tf": 'module "addons" {\n  source = "aws-ia/eks-blueprints-addons/aws"\n}\n',
};

test("the list ends with what was not looked at, and why", () => {
  expect(tree(FILES).upgrade()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`
Not looked at: helm_release.archive (archive.tf:1)
  The chart is the URL of one archive. Name its repository to see other versions.
Not looked at: helm_release.given (given.tf:2)
  The chart or repository is known only at plan or apply. If a variable gives it, use --var-file.
Not looked at: helm_release.own (own.tf:1)
  The chart is a local one, which has no other versions.
Not read until "terraform init" installs them: module.addons.
`),
  });
});

test("with --chart, only what could be that chart is named, and the status stays", () => {
  const { status, stdout } = tree(FILES).upgrade("--chart", "app", "--format", "json");
  expect(JSON.parse(stdout)).toMatchObject({
    leftOut: [{ address: "helm_release.archive", root: "." }, { address: "helm_release.given" }],
    unreadModules: [{ name: "module.addons", file: "addons.tf", line: 1 }],
  });
  expect(status).toBe(0);
});

test("asked for a local chart, it says why there is nothing to upgrade", () => {
  expect(tree(FILES).upgrade("own.tf", "--chart", "own")).toEqual({
    status: 2,
    stdout: "",
    stderr: `tfhelm: Not looked at: helm_release.own (own.tf:1)
tfhelm:   The chart is a local one, which has no other versions.
tfhelm: No release here takes a chart "own" from a repository.
`,
  });
});

test("a release in a file that the config excludes is not upgraded", () => {
  const { upgrade, read } = tree({
    ".tfhelm.yaml": `${MIRROR[".tfhelm.yaml"]}exclude: [old.tf]\n`,
    "main.tf": release('"1.0.0"'),
    "old.tf": release('"1.0.0"', "", "app", "old"),
  });
  expect(upgrade("--chart", "app", "--to", "2.0.0").status).toBe(0);
  expect([read("main.tf"), read("old.tf")]).toEqual([
    release('"2.0.0"'),
    release('"1.0.0"', "", "app", "old"),
  ]);
});

test("the report says when a values file could not be checked", () => {
  const { upgrade } = tree({ "main.tf": release('"1.0.0"', '  values = [file("missing.yaml")]\n') });
  expect(upgrade("--chart", "app").stdout).toContain(
    "Some values are not known from the code, and are not checked.",
  );
});

test("a chart that is empty by default is not called a mistake", () => {
  const { upgrade } = tree({
    "main.tf": `variable "chart" {\n  default = ""\n}\n${ofChart("a", "var.chart")}`,
  });
  expect(upgrade().stdout).toContain("With the variables at hand, its arguments do not name a chart.");
});
