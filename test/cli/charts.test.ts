import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { tfhelm } from "./run.js";

const release = (name: string, source: string) =>
  `resource "helm_release" "${name}" {\n  name = "${name}"\n${source}\n}\n`;
const remote = (name: string) =>
  release(name, `repository = "https://${name}.example.com"\nchart = "app"\nversion = "1.0.0"`);

const FILES = {
  "chart/Chart.yaml": "apiVersion: v2\nname: web\nversion: 1.0.0\n",
  "local.tf": release("local", 'chart = "${path.module}/chart"'),
  "others.tf": `variable "chart" {}\n${remote("a")}${remote("b")}${release("c", 'chart = var.chart\nversion = "1.0.0"')}`,
};

test("says how many releases had their chart, and groups the causes", () => {
  const { status, stdout } = tfhelm(folderWith(FILES), ["check"]);
  expect(stdout.split("\n").slice(0, 3)).toEqual([
    "Checked 1 of 4 releases against their charts.",
    "  2 not checked: Could not get the index from a.example.com: the network is not used offline or in an untrusted workspace. (And 1 more like it.)",
    "  1 not checked: The repository or chart is known only at plan or apply.",
  ]);
  expect(status).toBe(0);
});

test("lists each of them in JSON", () => {
  expect(JSON.parse(tfhelm(folderWith(FILES), ["check", "--format", "json"]).stdout)).toMatchObject({
    charts: {
      releases: 4,
      checked: 1,
      unchecked: [
        { address: "helm_release.a", file: "others.tf", cause: "offline" },
        { address: "helm_release.b", cause: "offline" },
        { address: "helm_release.c", cause: "unknown" },
      ],
    },
  });
});

test("--require-charts fails only for the releases that are selected", () => {
  const root = folderWith(FILES);
  const { status, stderr } = tfhelm(root, ["check", "--require-charts"]);
  expect(stderr).toContain("3 releases had no chart");
  expect(status).toBe(2);
  expect(tfhelm(root, ["check", "--require-charts", "--diff"]).status).toBe(2);
  expect(tfhelm(root, ["check", "--require-charts", "local.tf"]).status).toBe(0);
});
