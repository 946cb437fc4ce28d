import { describe, expect, test } from "vitest";
import { COMMA, project, release, setting } from "./baseline-support.js";

const STALE = ["baseline.json:4 stale-baseline-entry"];
const entryOf = (module: string, count = 1) => `${module} helm_release.app hosts set-value-comma ${count}`;
const TWO_MODULES = { "a/main.tf": setting(COMMA), "b/main.tf": setting(COMMA) };

const ENVIRONMENTS = {
  ".tfhelm.yaml": 'environments: ["*.tfvars"]',
  "main.tf": `variable "set" {}\n${release("set = var.set")}`,
  "dev.tfvars": `set = [${COMMA}]\n`,
  "prod.tfvars": `set = [${COMMA}]\n`,
};

describe("stale entries", () => {
  test.each([
    ["a mended finding", { "a/main.tf": setting('{ name = "hosts", value = "a" }') }],
    ["a removed release", { "a/main.tf": "locals {}\n" }],
    ["a removed module", { a: undefined }],
  ])("are reported and dropped for %s", async (_, changes) => {
    const tree = project(TWO_MODULES);
    await tree.write();
    tree.change(changes);
    expect(await tree.check()).toEqual(STALE);
    expect(await tree.check(["b"])).toEqual([]);
    expect(await tree.write(["b"])).toEqual([entryOf("a"), entryOf("b")]);
    expect(await tree.write()).toEqual([entryOf("b")]);
  });

  test("include an escaped name, even without the chart", async () => {
    const named = (name: string) => ({
      "main.tf": setting(`{ name = "a.podAnnotations.${name}", value = "a" }`),
    });
    const tree = project(named("example.com/a"));
    await tree.write();
    tree.change(named(String.raw`example\\.com/a`));
    expect(await tree.check()).toEqual(STALE);
  });

  test.each([
    ["its rule is off", { ".tfhelm.yaml": "rules: { set-value-comma: off }" }],
    ["its module is excluded", { ".tfhelm.yaml": "exclude: [a]" }],
    [
      "its module does not parse",
      { ".tfhelm.yaml": "rules: { syntax-error: off }", "a/main.tf": "resource {{" },
    ],
  ])("are not assumed where %s", async (_, changes) => {
    const tree = project(TWO_MODULES);
    await tree.write();
    tree.change(changes);
    expect(await tree.check()).toEqual([]);
    expect(await tree.write()).toEqual([entryOf("a"), entryOf("b")]);
  });

  test.each([
    ["a values file is not YAML", { "values.yaml": "a: 1\na: [\n" }],
    ["a values file is missing", { "values.yaml": undefined }],
    ["a variables file does not parse", { "terraform.tfvars": "set = [{\n" }],
  ])("are not assumed while %s", async (_, changes) => {
    const tree = project({
      "main.tf": `variable "set" {}\n${release('set = var.set\n  values = [file("${path.module}/values.yaml")]')}`,
      "values.yaml": "a: 1\na: 2\n",
      "terraform.tfvars": `set = [${COMMA}]\n`,
    });
    const entries = await tree.write();
    expect(entries).toHaveLength(2);
    tree.change(changes);
    expect(await tree.check()).not.toContainEqual(expect.stringContaining("stale-baseline-entry"));
    expect(await tree.write()).toEqual(expect.arrayContaining(entries));
  });

  test("are not assumed without the chart, until the key is gone", async () => {
    const code = { "main.tf": setting('{ name = "replicaCont", value = "2" }') };
    const online = project({
      ...code,
      ".tfhelm.yaml": "mirrors: { 'https://charts.example.com': ./mirror }",
      "mirror/app/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.2.3\n",
      "mirror/app/values.yaml": "replicaCount: 1\n",
      "mirror/app/templates/a.yaml": "replicas: {{ .Values.replicaCount }}\n",
    });
    const entries = [". helm_release.app replicaCont chart-key-unread 1"];
    expect(await online.write()).toEqual(entries);

    const offline = project({ ...code, "baseline.json": online.text() });
    expect(await offline.check()).toEqual([]);
    expect(await offline.write()).toEqual(entries);
    offline.change({ "main.tf": release("") });
    expect(await offline.check()).toEqual(STALE);
  });
});

describe("writing part of a tree keeps the rest", () => {
  test("one folder", async () => {
    const tree = project(TWO_MODULES);
    expect(await tree.write(["b"])).toEqual([entryOf("b")]);
    expect(await tree.write(["a"])).toEqual([entryOf("a"), entryOf("b")]);
  });

  test("one file", async () => {
    const tree = project({ "main.tf": setting(COMMA), "other.tf": release(`set = [${COMMA}]`, "b") });
    expect(await tree.write(["main.tf"])).toEqual([entryOf(".")]);
    expect(await tree.write(["other.tf"])).toEqual([
      entryOf("."),
      ". helm_release.b hosts set-value-comma 1",
    ]);
  });

  test("one environment", async () => {
    const tree = project(ENVIRONMENTS);
    expect(await tree.write(["."], { environment: "dev" })).toEqual([entryOf(".")]);
    expect(await tree.write(["."], { environment: "prod" })).toEqual([entryOf(".", 2)]);
    expect(await tree.write(["."], { environment: "dev" })).toEqual([entryOf(".", 2)]);
    expect(await tree.check(["."], { environment: "dev" })).toEqual([]);
    expect(await tree.check()).toEqual([]);
  });

  test("a module whose caller is elsewhere", async () => {
    const files = {
      "shared/main.tf": ENVIRONMENTS["main.tf"],
      "live/main.tf": `module "app" {\n  source = "../shared"\n  set    = [${COMMA}]\n}\n`,
    };
    const tree = project(files);
    await tree.write();
    const other = project({ ...files, "baseline.json": tree.text() });
    expect(await other.check(["shared"])).toEqual([]);
    expect(await other.write(["shared"])).toEqual([entryOf("shared")]);
  });
});

test("a mistake that every environment has counts once, and one more environment adds nothing", async () => {
  const tree = project({ ...ENVIRONMENTS, "main.tf": `variable "set" {}\n${setting(COMMA)}` });
  expect(await tree.write()).toEqual([entryOf(".")]);
  tree.change({ "test.tfvars": "set = []\n" });
  expect(await tree.check()).toEqual([]);
});
