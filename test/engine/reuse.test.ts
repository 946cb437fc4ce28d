import fs from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { readsOf } from "../../server/src/charts/analysis/reads.js";
import { prepareChart } from "../../server/src/charts/prepare.js";
import { checkFully } from "../../server/src/engine/check-paths.js";
import { select } from "../../server/src/engine/selection.js";
import { engineWith, requiring } from "../support/engine.js";

const release = (body: string) => `resource "helm_release" "app" {\n  chart = "./chart"\n  ${body}\n}\n`;
const call = (source: string, name: string) =>
  `module "m" {\n  source = "${source}"\n  name = "${name}"\n}\n`;

function project(files: Record<string, string> = {}) {
  const { engine, root } = engineWith({
    "a/main.tf": call("../shared", "one"),
    "b/main.tf": `variable "name" {}\n${release('name = "${var.name}-${file("${path.module}/suffix.txt")}"')}`,
    "b/suffix.txt": "x",
    "b/terraform.tfvars": 'name = "two"',
    "shared/main.tf": `variable "name" {}\n${release("name = var.name")}`,
    ...files,
  });
  const at = (name: string) => path.join(root, name);
  const releases = (folder: string) => engine.helmModules(at(folder)).flatMap((module) => module.releases);
  const names = (folder: string) => releases(folder).map(({ name }) => name);
  const edit = (file: string, text: string) => engine.setUnsavedText(at(file), text);
  return { engine, at, releases, names, edit };
}

test("an edit leaves alone the releases that do not take it in", () => {
  const { releases, names, edit } = project();
  const [before] = releases("b");
  expect(names("shared")).toEqual(["one"]);
  edit("a/main.tf", call("../shared", "other"));
  expect(names("shared")).toEqual(["other"]);
  expect(releases("b")[0]).toBe(before);
});

test.each([
  ["b/suffix.txt", "y", "two-y"],
  ["b/terraform.tfvars", 'name = "three"', "three-x"],
  ["b/new.auto.tfvars", 'name = "four"', "four-x"],
])("an edit of %s reaches the release", (file, text, expected) => {
  const { names, edit } = project();
  expect(names("b")).toEqual(["two-x"]);
  edit(file, text);
  expect(names("b")).toEqual([expected]);
});

test("what was worked out before a trial is at hand after it", () => {
  const { engine, at, releases, names } = project();
  const [before] = releases("b");
  const texts = new Map([
    [at("b/suffix.txt"), "tried"],
    [at("a/main.tf"), call("../shared", "tried")],
  ]);
  expect(engine.workspace.withTexts(texts, () => [...names("b"), ...names("shared")])).toEqual([
    "two-tried",
    "tried",
  ]);
  expect(releases("b")[0]).toBe(before);
  expect(names("shared")).toEqual(["one"]);
});

test("callers follow an edited source, and a source in a comment is no call", () => {
  const { names, edit } = project();
  expect(names("shared")).toEqual(["one"]);
  edit("a/main.tf", `/* ${call("../shared", "one")} */`);
  expect(names("shared")).toEqual([undefined]);
  edit("a/main.tf", call("../b", "moved"));
  expect(names("b")).toEqual(["moved-x"]);
});

test("a folder that was only searched is looked at again on request", () => {
  const { engine, at, names } = project({ "c/main.tf": "" });
  expect(names("shared")).toEqual(["one"]);
  fs.writeFileSync(at("c/main.tf"), call("../shared", "new"));
  engine.workspace.revalidateCallers();
  expect(names("shared")).toEqual(["one", "new"]);
});

test("a caller's reference follows an edit of the output that it reads", () => {
  const output = (value: string) => `${release('name = "a"')}output "facts" {\n  value = ${value}\n}\n`;
  const { engine, at, edit } = project({
    "a/main.tf": 'module "m" {\n  source = "../shared"\n}\nlocals {\n  name = module.m.facts[0].name\n}\n',
    "a/versions.tf": requiring(3)["versions.tf"],
    "shared/main.tf": output("[]"),
  });
  const inCaller = () =>
    engine.check(at("shared")).filter((finding) => finding.at.file.path === at("a/main.tf"));
  expect(inCaller()).toEqual([]);
  edit("shared/main.tf", output("helm_release.app.metadata"));
  expect(inCaller().map(({ rule }) => rule)).toEqual(["provider-syntax"]);
});

const CHART = {
  "b/chart/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
  "b/chart/templates/a.yaml": "a: {{ .Values.a }}\n",
  "b/chart/templates/b.yaml": "b: {{ .Values.b }}\n",
};

test("a module whose chart is on disk is checked once", async () => {
  const { engine, at } = project(CHART);
  const review = vi.spyOn(engine, "review");
  await checkFully(engine, select(engine, [at("b")]));
  expect(review).toHaveBeenCalledTimes(1);
});

test("other work runs while a chart is prepared", async () => {
  const { engine, releases } = project(CHART);
  const load = () => releases("b")[0]?.chart.load();
  load();
  await engine.charts.settled();
  const lookup = load();
  if (lookup?.status !== "ready") throw new Error("The chart did not load.");
  const order: string[] = [];
  const prepared = prepareChart(lookup.value).then(() => order.push("chart"));
  setImmediate(() => order.push("keystroke"));
  await prepared;
  expect(order).toEqual(["keystroke", "chart"]);
  expect(readsOf(lookup.value).keysAt([]).toSorted()).toEqual(["a", "b"]);
});
