import path from "node:path";
import { expect, test } from "vitest";
import { planFixes } from "../../server/src/engine/fixes/plan.js";
import { releasesUnder } from "../../server/src/features/values/releases.js";
import { toPlain } from "../../server/src/helm/values/tree.js";
import { textOf } from "../../server/src/text/source.js";
import { engineWith } from "../support/engine.js";

const WRAPPER = `variable "name" {}
variable "set" {}
resource "helm_release" "this" {
  name       = var.name
  repository = "https://charts.example.com"
  chart      = "app"
  dynamic "set" {
    for_each = var.set
    content {
      name  = set.value.name
      value = set.value.value
    }
  }
}
`;

const INSTALLED = {
  ".terraform/modules/modules.json": JSON.stringify({
    Modules: [
      { Key: "", Dir: "." },
      { Key: "app", Dir: ".terraform/modules/app" },
    ],
  }),
  ".terraform/modules/app/main.tf": WRAPPER,
};

const caller = (entry: string, name = "app") =>
  `module "app" {\n  source = "example/addon/aws"\n  name   = "${name}"\n  set    = [${entry}]\n}\n`;
const FAULTY = '{ name = "podLabels.a.io/b", value = "x,y" }';
const MENDED = String.raw`{ name = "podLabels.a\\.io/b", value = "x\\,y" }`;

function checked(files: Record<string, string>) {
  const { engine, root } = engineWith(files);
  const findings = engine
    .check(root)
    .map(({ rule, at }) => `${rule} ${path.relative(root, at.file.path)} ${textOf(at)}`);
  const rewrites = planFixes(
    engine,
    () => engine.check(root),
    () => true,
  ).rewrites.map(({ after }) => after);
  return { engine, root, findings, rewrites };
}

test.each([
  ["installed", INSTALLED],
  ["not installed", {}],
  ["half installed", { ".terraform/modules/modules.json": '{"Modules":[' }],
])("a caller's entry is checked and fixed where it is written, with the module %s", (_, files) => {
  const { findings, rewrites } = checked({ ...files, "main.tf": caller(FAULTY) });
  expect(findings).toEqual(["set-name-escaping main.tf a.io/b", 'set-value-comma main.tf "x,y"']);
  expect(rewrites).toEqual([caller(MENDED)]);
});

test("another argument's finding lands on the caller too", () => {
  expect(checked({ ...INSTALLED, "main.tf": caller("", "my_app") }).findings).toEqual([
    'release-name-invalid main.tf "my_app"',
  ]);
});

test("the values of an installed module's release are known", () => {
  const { engine, root } = checked({ ...INSTALLED, "main.tf": caller(MENDED) });
  const releases = releasesUnder(engine, root).map(({ address, values }) => [
    address,
    toPlain(values).values,
  ]);
  expect(releases).toEqual([["module.app.helm_release.this", { podLabels: { "a.io/b": "x,y" } }]]);
});

test("entries inside an object argument are checked before init", () => {
  const main = `module "all" {\n  source = "example/addons/aws"\n  argocd = { set = [${FAULTY}] }\n}\n`;
  expect(checked({ "main.tf": main }).rewrites).toEqual([main.replace(FAULTY, MENDED)]);
});

test("other lists of names and values are left alone", () => {
  expect(checked({ "main.tf": caller(FAULTY).replace("set   ", "params") }).findings).toEqual([]);
});

test("a path into .terraform is not a missing module before init", () => {
  const main = caller(FAULTY).replace("example/addon/aws", "./.terraform/modules/all/addon");
  const { engine, root, rewrites } = checked({ "main.tf": main });
  expect(engine.rootInstance(root).children()).toEqual([]);
  expect(rewrites).toEqual([main.replace(FAULTY, MENDED)]);
});
