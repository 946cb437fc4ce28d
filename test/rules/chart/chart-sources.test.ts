import { describe, test } from "vitest";
import { chartNotFound } from "../../../server/src/rules/chart/chart-not-found.js";
import { chartRepositoryAlias } from "../../../server/src/rules/chart/chart-repository-alias.js";
import { chartRetired } from "../../../server/src/rules/chart/chart-retired.js";
import { chartSourceInvalid } from "../../../server/src/rules/chart/chart-source-invalid.js";
import { chartVersionInvalid } from "../../../server/src/rules/chart/chart-version-invalid.js";
import { requiring } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";

const CONFIG = { ".tfhelm.yaml": "mirrors:\n  https://charts.example.com: ./mirror\n" };
const entry = (version: string, appVersion: string) =>
  `  - { name: app, version: ${version}, appVersion: ${appVersion}, urls: [a.tgz] }\n`;
const MIRROR = {
  ...CONFIG,
  "mirror/index.yaml": `apiVersion: v1\nentries:\n  app:\n${entry("1.2.3", "8.0.1")}${entry("1.3.0", "8.1.0")}`,
};
const release = (...lines: string[]) =>
  `resource "helm_release" "a" {\n${lines.map((line) => `  ${line}\n`).join("")}}\n`;

describe("an invalid source", () => {
  const check = ruleTester(chartSourceInvalid);

  test.each([
    ['chart = «"argo/argo-cd"»', 'chart = "argo-cd"'],
    ['repository = «"https://ghcr.io/a/b"»', 'repository = "oci://ghcr.io/a/b"'],
    ['repository = «"public.ecr.aws/karpenter"»', 'repository = "oci://public.ecr.aws/karpenter"'],
    ['repository = «"https://a.example/index.yaml"»', 'repository = "https://a.example"'],
  ])("%s is mended", (bad, fixed) => check(bad, { fixed, safe: true }));

  test("keeps an interpolation in the URL", () =>
    check('repository = «"https://ghcr.io/${var.team}"»', {
      fixed: 'repository = "oci://ghcr.io/${var.team}"',
    }));

  test("says when it is only a default that callers can replace", () =>
    check(
      `variable "r" {\n  default = «"https://ghcr.io/a"»\n}\n${release("repository = var.r", 'chart = "a"')}`,
      {
        message: /^Plan will fail with the default repository: /,
      },
    ));

  test("a source code page has no fix", () =>
    check('repository = «"https://github.com/a/b/tree/main"»', { titles: [] }));

  test.each([
    'repository = "https://raw.githubusercontent.com/a/b/main/charts"',
    'repository = "https://github.com/a/b/releases/download/v1"',
    'repository = "https://a.azurecr.io/helm/v1/repo"',
    'repository = "oci://ghcr.io/a"\nchart = "b/c"',
  ])("accepts %s", (text) => check(text));
});

describe("an alias", () => {
  const check = ruleTester(chartRepositoryAlias);

  test("as the repository becomes its URL", () =>
    check('repository = «"traefik"»', { fixed: 'repository = "https://traefik.github.io/charts"' }));

  test("in the chart moves to repository", () =>
    check(release('chart = «"stable/redis"»'), {
      fixed: release('chart      = "redis"', 'repository = "https://charts.helm.sh/stable"'),
    }));

  test("that may be a folder of an unseen root is accepted", () => check(release('chart = "charts/app"')));
});

describe("what the repository lacks", () => {
  const check = ruleTester(chartNotFound);

  test("an app version gives way to its chart's", () =>
    check(
      { ...MIRROR, "main.tf": 'version = «"v8.0.1"»' },
      { message: /application's version/, fixed: 'version = "1.2.3"' },
    ));

  test("a misspelt chart is mended", () =>
    check({ ...MIRROR, "main.tf": 'chart = «"apq"»' }, { fixed: 'chart = "app"' }));
  test("a leading v is optional", () => check({ ...MIRROR, "main.tf": 'version = "v1.2.3"' }));

  test("a partial mirror proves nothing", () =>
    check({
      ...CONFIG,
      "mirror/app/Chart.yaml": "name: app\nversion: 1.0.0\n",
      "main.tf": 'version = "9.9.9"',
    }));
});

describe("an invalid version", () => {
  const check = ruleTester(chartVersionInvalid);
  const local = (version: string) => ({
    "main.tf": release('chart = "./chart"', `version = ${version}`),
    "chart/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.0.0\n",
  });

  test("latest fails everywhere", () =>
    check({ ...requiring(2), "main.tf": 'version = «"latest"»' }, { severity: "error", titles: [] }));

  test("a range fails on provider 3, and is pinned to its match", () =>
    check({ ...MIRROR, "main.tf": 'version = «"~1.2"»' }, { severity: "error", fixed: 'version = "1.2.3"' }));

  test("a range is info on provider 2", () =>
    check({ ...requiring(2), "main.tf": 'version = «"^1.0.0"»' }, { severity: "info" }));
  test("an empty one fails on provider 3", () => check('version = «""»', { severity: "error" }));
  test("one that differs from a local chart fails", () =>
    check(local('«"2.0.0"»'), { message: /own version is 1\.0\.0/ }));
  test("the local chart's own is accepted", () => check(local('"v1.0.0"')));
});

describe("a retired chart", () => {
  const check = ruleTester(chartRetired);

  test("that is gone is an error, and names the archive and the successor", () =>
    check(
      'repository = «"https://kubernetes-charts.storage.googleapis.com/"»\nchart      = "metrics-server"',
      {
        severity: "error",
        message: /charts\.helm\.sh\/stable\. Its successor is "metrics-server" at https:\/\/kubernetes-sigs/,
        fixed: 'repository = "https://charts.helm.sh/stable"\nchart      = "metrics-server"',
      },
    ));

  test("that still installs is info", () =>
    check('repository = «"https://grafana.github.io/helm-charts"»\nchart = "promtail"', {
      severity: "info",
      titles: [],
    }));

  test("with no successor is a hint", () =>
    check('repository = «"https://kubernetes.github.io/ingress-nginx"»\nchart = "ingress-nginx"', {
      severity: "hint",
    }));

  test("is not one that only renamed values", () =>
    check('repository = "https://charts.jetstack.io"\nchart = "cert-manager"'));
});

test.each([
  [['chart = «"ghcr.io/acme/app"»'], ['chart = "oci://ghcr.io/acme/app"']],
  [
    ['repository = «"charts.example.com"»', 'chart      = "app"'],
    ['repository = "https://charts.example.com"', 'chart      = "app"'],
  ],
  [
    ['repository = «"https://${var.id}.dkr.ecr.eu-west-1.amazonaws.com"»', 'chart      = "app"'],
    ['repository = "oci://${var.id}.dkr.ecr.eu-west-1.amazonaws.com"', 'chart      = "app"'],
  ],
])("a source gets its scheme: %j", (before, after) =>
  ruleTester(chartSourceInvalid)(release(...before), { fixed: release(...after) }),
);
