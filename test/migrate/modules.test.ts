import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { planMigration } from "../../server/src/features/migrate/plan.js";
import { saveAll } from "../../server/src/features/save-all.js";
import { engineWith, requiring } from "../support/engine.js";
import { calling, migrate, NEW, OLD, release } from "./support.js";

const PROVIDER = 'provider "helm" {\n  kubernetes {}\n}\n';
const SHARED = {
  "dev/main.tf": PROVIDER + calling("../app"),
  "prod/main.tf": PROVIDER + calling("../app"),
  "app/main.tf": OLD,
};
const changedBy = async (...args: Parameters<typeof migrate>) =>
  Object.keys((await migrate(...args)).changed).sort();

test("a root takes its children along, wherever they are", async () => {
  const { "prod/main.tf": _, ...files } = SHARED;
  expect(await changedBy(files, ["dev"])).toEqual(["app/main.tf", "dev/main.tf"]);
});

test("roots that share a child convert together or not at all", async () => {
  const { changed, summary } = await migrate(SHARED, ["dev"]);
  expect(changed).toEqual({});
  expect(summary).toContain("  prod  This module shares code with those that you named");
  expect(await changedBy(SHARED, ["app"])).toEqual([]);
  expect(await changedBy(SHARED, ["dev", "prod/main.tf"])).toEqual([
    "app/main.tf",
    "dev/main.tf",
    "prod/main.tf",
  ]);
});

test("a child without Helm binds nobody", async () => {
  expect(await changedBy({ ...SHARED, "app/main.tf": 'variable "a" {}' }, ["dev"])).toEqual(["dev/main.tf"]);
});

test("one obstacle keeps the whole group as it is, and no other", async () => {
  const { changed, summary, isComplete } = await migrate({
    ...SHARED,
    "app/broken.tf": "locals {\n  a =\n}\n",
    "other/main.tf": OLD,
  });
  expect(changed).toEqual({ "other/main.tf": NEW });
  expect(summary).toContain(
    "Not converted: dev, prod, with local modules\n  app/broken.tf:2  This does not parse.",
  );
  expect(isComplete).toBe(false);
});

test("modules that share a file through a symlink are one group", async () => {
  const files = { "a/main.tf": OLD, "a/provider.tf": PROVIDER, "b/main.tf": OLD };
  const link = (root: string) => fs.symlinkSync("../a/provider.tf", path.join(root, "b/provider.tf"));
  expect(await changedBy(files, ["a"], link)).toEqual([]);
  expect(await changedBy(files, ["."], link)).toEqual(["a/main.tf", "a/provider.tf", "b/main.tf"]);
});

test("an excluded child is an obstacle", async () => {
  const { changed, summary } = await migrate({ ...SHARED, ".tfhelm.yaml": 'exclude: ["app/**"]' });
  expect(changed).toEqual({});
  expect(summary).toContain("the config excludes it");
});

test("override files are converted, and modules that call each other end", async () => {
  const files = { "a/main.tf": OLD + calling("../b"), "a/override.tf": OLD, "b/main.tf": calling("../a") };
  expect(await changedBy(files)).toEqual(["a/main.tf", "a/override.tf"]);
});

test("metadata is followed into a child, or stays a list for a typed variable", async () => {
  const call = (typed: string) =>
    `module "app" {\n  source = "./app"\n  loose  = helm_release.app.metadata\n  typed  = helm_release.app.metadata${typed}\n}\n`;
  const child = (zero: string) =>
    `variable "loose" {}\nvariable "typed" { type = list(any) }\nlocals { a = [var.loose${zero}.name, var.typed[0].name] }\n`;
  const { changed } = await migrate({ "main.tf": release() + call(""), "app/main.tf": child("[0]") });
  expect(changed).toEqual({ "main.tf": release() + call("[*]"), "app/main.tf": child("") });
});

test("a pin that the new constraints would contradict is an obstacle", async () => {
  const versions = requiring(2)["versions.tf"];
  const files = {
    "main.tf": calling("./app") + versions.replace("~> 2.0", "3.0.2"),
    "app/main.tf": OLD + versions,
  };
  expect((await migrate(files)).summary).toContain("main.tf:6  This constraint rules out provider 3.1");
});

test("the summary says what to know and what to do next", async () => {
  const outputs =
    'output "all" { value = helm_release.app }\noutput "name" { value = helm_release.app.metadata[0].name }\n';
  const { summary, isComplete } = await migrate({
    "main.tf": OLD,
    "more.tf": outputs + calling("acme/app/aws"),
  });
  expect(summary).toMatch(/^Converted 2 files to Helm provider 3, for 1 release\.\n/);
  expect(summary).toMatch(/\nRemote modules that were not read.*\n {2}more\.tf:3 {2}module\.app\n\n/);
  expect(summary).toMatch(/\nOutputs whose type changes.*\n {2}more\.tf:1 {2}output\.all\n\n/);
  expect(summary).toMatch(/\nUnpinned releases.*\n {2}main\.tf:1 {2}helm_release\.app\n\n/);
  expect(summary).toMatch(/terraform init -upgrade.*\n {2}\. \(this folder\)\n\nExisting state/);
  expect(isComplete).toBe(true);
});

test("a downloaded remote module is read, and never changed", async () => {
  const withCopy = (code: string) =>
    migrate({
      "main.tf": PROVIDER + calling("acme/app/aws"),
      ".terraform/modules/modules.json": JSON.stringify({
        Modules: [{ Key: "app", Dir: ".terraform/modules/app" }],
      }),
      ".terraform/modules/app/main.tf": code,
    });
  expect(await withCopy(OLD)).toMatchObject({
    isComplete: false,
    summary: expect.stringContaining("main.tf:4  module.app still needs provider 2"),
  });
  expect(
    Object.keys((await withCopy(NEW + requiring(2)["versions.tf"].replace("~>", ">="))).changed),
  ).toEqual(["main.tf"]);
  expect(await withCopy(NEW)).toMatchObject({
    isComplete: true,
    summary: expect.not.stringContaining("module.app"),
  });
});

test("when one file cannot be saved, the others are put back", async () => {
  const { engine, root } = engineWith({ "a.tf": PROVIDER, "b.tf": OLD });
  const { ready } = await planMigration(engine, [root], "named");
  fs.appendFileSync(path.join(root, "b.tf"), "# typed meanwhile\n");
  const rewrites = ready.flatMap((plan) => plan.rewrites);
  expect(rewrites.map(({ before }) => path.basename(before.path))).toEqual(["a.tf", "b.tf"]);
  expect(await saveAll(engine, rewrites)).toMatchObject([
    { reason: "This file cannot be written: it changed during the run." },
  ]);
  expect(fs.readFileSync(path.join(root, "a.tf"), "utf8")).toBe(PROVIDER);
});

test("a setting that an earlier major removed is an obstacle", async () => {
  const { changed, summary } = await migrate({
    "main.tf": PROVIDER.replace("{\n", "{\n  install_tiller = true\n"),
  });
  expect(changed).toEqual({});
  expect(summary).toContain(
    "main.tf:2  Provider 3 has no install_tiller. Helm 3 has no Tiller, so delete it.",
  );
});

test("the provider converts under another local name", async () => {
  const versions =
    'terraform {\n  required_providers {\n    charts = { source = "hashicorp/helm" }\n  }\n}\n';
  const { changed } = await migrate({
    "versions.tf": versions,
    "main.tf": OLD,
    "provider.tf": PROVIDER.replace("helm", "charts"),
  });
  expect(changed["provider.tf"]).toBe('provider "charts" {\n  kubernetes = {}\n}\n');
});
