import { describe, test } from "vitest";
import { chartRepositoryAlias } from "../../../server/src/rules/chart/chart-repository-alias.js";
import { chartRetired } from "../../../server/src/rules/chart/chart-retired.js";
import { chartSourceInvalid } from "../../../server/src/rules/chart/chart-source-invalid.js";
import { chartVersionInvalid } from "../../../server/src/rules/chart/chart-version-invalid.js";
import { chartVersionUnpinned } from "../../../server/src/rules/chart/chart-version-unpinned.js";
import { requiring } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";

const release = (...lines: string[]) =>
  `resource "helm_release" "a" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;
const REMOTE = ['repository = "https://charts.example.com"', 'chart      = "app"'];

describe("a version", () => {
  const check = ruleTester(chartVersionInvalid);
  const MIRROR = {
    ".tfhelm.yaml": "mirrors:\n  https://charts.example.com: ./mirror\n",
    "mirror/index.yaml": "entries:\n  app:\n  - { version: 1.1.0 }\n  - { version: 1.10.2 }\n",
  };

  test("that is a number loses its zero", () =>
    check(
      { ...requiring(2), ...MIRROR, "main.tf": "version = «1.10»" },
      { severity: "warning", message: /1\.10 is the number 1\.1\./, fixed: 'version = "1.10.2"' },
    ));
  test("does so in a string variable too", () =>
    check(
      {
        ...requiring(3),
        "main.tf": `variable "v" {\n  type    = string\n  default = «1.10»\n}\n${release(...REMOTE, "version = var.v")}`,
      },
      {
        severity: "error",
      },
    ));
  test("that is any number is no exact one", () =>
    check({ ...MIRROR, "main.tf": "version = «1.1»" }, { fixed: 'version = "1.1.0"' }));

  test.each(['"~> ${var.v}"', '"${var.minor}.x"'])("%s is a range", (text) => check(`version = «${text}»`));
  test("latest fails in any repository", () =>
    check({ ...requiring(2), "main.tf": 'repository = "https://${var.host}"\nversion = «"latest"»' }));
  test("is checked in each branch", () =>
    check('version = var.prod ? "1.2.3" : «"latest"»', { severity: "warning", message: /in this branch/ }));

  test.each([
    'version = "v${var.v}"',
    `variable "v" { default = "latest" }\n${release(...REMOTE, 'version = var.v == "latest" ? null : var.v')}`,
    `locals { v = var.a ? "latest" : "1.0.0" }\n${release(...REMOTE, 'version = local.v == "latest" ? null : local.v')}`,
    'version = var.on ? "1.2.3" : ""',
  ])("accepts %s", (text) => check(text));
});

describe("a source", () => {
  const check = ruleTester(chartSourceInvalid);
  const ACR = 'data "azurerm_container_registry" "a" {}\n';
  const SERVER = "data.azurerm_container_registry.a.login_server";

  test.each([
    ['chart = «"argo/${var.chart}"»', 'chart = "${var.chart}"'],
    ['repository = «"https://${var.host}/index.yaml"»', 'repository = "https://${var.host}"'],
    [
      'repository = var.a ? "https://a.example" : «"ghcr.io/a"»',
      'repository = var.a ? "https://a.example" : "oci://ghcr.io/a"',
    ],
    [ACR + release(`chart = «"\${${SERVER}}/app"»`), ACR + release(`chart = "oci://\${${SERVER}}/app"`)],
    [
      ACR + release(`repository = «${SERVER}»`, 'chart      = "app"'),
      ACR + release(`repository = "oci://\${${SERVER}}"`, 'chart      = "app"'),
    ],
  ])("%s is mended", (bad, fixed) => check(bad, { fixed }));

  test.each([
    ['repository = «"git@github.com:a/b.git"»', /cannot fetch from git/],
    ['repository = «"https://github.com/${var.team}/charts.git"»', /web page/],
    ['repository = «"https://www.github.com/a/b"»', /web page/],
    ['repository = «"https://a.example/app-1.2.3.tgz"»', /not a repository/],
    [release('chart = «"https://github.com/a/b/tree/main/app"»'), /not a chart's archive/],
  ])("%s is explained", (text, message) => check(text, { message }));

  test.each([
    'repository = "https://github.com/${var.path}"',
    'repository = "https://github.com/a/b/blob/main?raw=true"',
    'repository = "git+https://github.com/a/b@charts"',
    release('chart = "https://github.com/a/b/archive/v1.tar.gz"'),
    { "main.tf": 'chart = "charts/${var.chart}"', "charts/app/Chart.yaml": "" },
    'repository = var.own ? null : "https://a.example"\nchart = var.own ? "charts/app" : "app"',
  ])("accepts %j", (files) => check(files));
});

describe("a missing version", () => {
  const check = ruleTester(chartVersionUnpinned);
  const wrapper = (call: string, variable: string, version: string) => ({
    "main.tf": `provider "helm" {}\nvariable "own" { default = null }\n${call}`,
    "m/main.tf": `variable "v" { ${variable} }\n${release(...REMOTE, `version = ${version}`)}`,
  });

  test.each([
    release('repository = "oci://${var.host}"', 'chart = «"app"»'),
    release("repository = var.repository", 'chart = «"app"»'),
    release('chart = «"oci://${var.host}/app"»'),
  ])("is found in %s", (text) => check(text));

  test.each([
    release('chart = "oci://${var.host}/app:${var.tag}"'),
    release('repository = "oci://${var.host}"', "chart = var.chart"),
    release('repository = "${path.module}/${var.folder}"', 'chart = "app"'),
  ])("is not assumed for %s", (text) => check(text));

  test("is info on the call that gives none", () =>
    check(wrapper('«module "m"» { source = "./m" }', "default = null", "var.v"), { severity: "info" }));
  test("or that leaves out an optional attribute", () =>
    check(
      wrapper(
        '«module "m"» {\nsource = "./m"\nv = {}\n}',
        "type = object({ a = optional(string) })",
        "var.v.a",
      ),
    ));
  test("is info on the object in a variables file that gives none", () =>
    check({
      "main.tf": `variable "v" { type = object({ a = optional(string) }) }\n${release(...REMOTE, "version = var.v.a")}`,
      "terraform.tfvars": "v = «{}»\n",
    }));
  test("is left to the root's own variable", () =>
    check(wrapper('module "m" {\nsource = "./m"\nv = var.own\n}', "default = null", "var.v")));
});

test("a repository that is gone fails for any chart", () =>
  ruleTester(chartRetired)(
    'repository = «"http://kubernetes-charts.storage.googleapis.com"»\nchart = var.c',
    {
      severity: "error",
    },
  ));

test("a bare word is an alias, unless it is named like a folder of charts", async () => {
  await ruleTester(chartRepositoryAlias)('repository = «"acme"»');
  await ruleTester(chartRepositoryAlias)('repository = «"bitnami"»\nchart = var.chart');
  await ruleTester(chartRepositoryAlias)('repository = "charts"');
});
