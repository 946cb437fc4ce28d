import { describe, expect, test } from "vitest";
import { findingsOf, releaseWith, severitiesOf, variable } from "./surroundings-support.js";

const PROVIDER = 'provider "helm" {\n  kubernetes {}\n}\n';
const ROOT = PROVIDER + releaseWith({});
const OPEN = 'terraform {\n  required_providers {\n    helm = { version = ">= 2.9" }\n  }\n}\n';
const call = (source: string, label = "a") => `module "${label}" {\n  source = "${source}"\n}\n`;

describe("an open provider constraint", () => {
  const LOCK = 'provider "registry.terraform.io/hashicorp/helm" {\n  version = "2.17.0"\n}\n';
  test.each([
    [{ "main.tf": ROOT + call("example/app/helm") }, /^Plan fails unless module\.a holds/],
    [{ "main.tf": ROOT + call("terraform-aws-modules/vpc/aws") }, /^Plan fails after a fresh init/],
    [{ "main.tf": OPEN + ROOT + call("example/app/helm") }, /^Plan fails after a fresh init/],
    [{ "main.tf": PROVIDER + call("example/ingress/azure") }, /^Plan fails unless module\.a holds/],
    [{ "providers/helm.tf": PROVIDER }, /^Plan fails unless the root module holds/],
    [{ "main.tf": ROOT, "versions.tf": "a\0b\0" }, /^Plan fails unless an unread file holds/],
    [{ "modules/a/main.tf": OPEN + ROOT, "live/terragrunt.hcl": "" }, /^Plan fails after a fresh init/],
    [
      { "modules/a/main.tf": OPEN + ROOT, "live/terragrunt.hcl": "", "live/.terraform.lock.hcl": LOCK },
      /^Plan fails unless Terragrunt holds/,
    ],
  ])("in %j says %s", async (files, message) => {
    const [finding] = await findingsOf("provider-constraint", files);
    expect(finding?.message).toMatch(message);
    expect(finding?.severity).toBe(message.source.includes("unless") ? "info" : "warning");
  });

  test("is not capped in an override file", async () => {
    const files = { "main.tf": ROOT, "a_override.tf": "terraform {\n  required_providers {}\n}\n" };
    const [finding] = await findingsOf("provider-constraint", files);
    expect(finding?.fixes[0]?.edits.map(({ file }) => file.path)).toEqual([
      expect.stringMatching(/main\.tf$/),
    ]);
  });
});

describe("version in a provider block", () => {
  const main = 'provider "helm" {\n  version = "~> 1.3"\n}\n';
  const needing = (version: string) => `terraform {\n  required_version = "${version}"\n}\n${main}`;
  test.each([
    [{ "main.tf": needing(">= 0.12") }, [true]],
    [{ "main.tf": needing("~> 0.12.0") }, []],
    [{ "main.tf": main, "terragrunt.hcl": "" }, [false]],
  ])("in %j has fixes that are safe: %j", async (files, safe) => {
    const findings = await findingsOf("provider-leftover", files);
    expect(findings.flatMap(({ fixes }) => fixes.map((fix) => fix.safe))).toEqual(safe);
  });
});

test.each([
  ['generate "provider" {}\n', []],
  ["inputs = {}\n", ["error"]],
])("under a Terragrunt with %j, an unknown alias is %j", async (text, severities) => {
  const files = { "main.tf": PROVIDER + releaseWith({ provider: "helm.east" }), "terragrunt.hcl": text };
  expect(await severitiesOf("provider-alias-missing", files)).toEqual(severities);
});

test.each([
  [variable("a", "1"), '"~> 1.2.0"', ["info"]],
  [`${variable("a", "1")}provider "helm" {}\n`, '"~> 1.2.0"', ["error"]],
  ["", '"v0.15-alpha.3"', []],
])("after %j, the version %s is %j", async (text, version, severities) =>
  expect(await severitiesOf("chart-version-invalid", { "main.tf": text + releaseWith({ version }) })).toEqual(
    severities,
  ),
);

test.each([
  ["test", "info"],
  ["prod", "error"],
])("two calls of one module in %s are %s", async (folder, severity) => {
  const files = {
    [`${folder}/main.tf`]: call("../app") + call("../app", "b"),
    "app/main.tf": releaseWith({}),
  };
  expect(await severitiesOf("release-name-duplicate", files)).toEqual([severity]);
});

test("a null branch is left to a module that is not installed", async () => {
  const set = '  set = [{ name = "a", value = var.on ? "1" : null }]\n';
  const main = `variable "on" {}\nmodule "a" {\n  source = "example/addon/aws"\n${set}}\n`;
  expect(await severitiesOf("set-value-null", { "main.tf": main })).toEqual([]);
});

test.each([
  ["tempo", 1],
  ["alloy", 0],
])("a repository that grafana shares with %s has %i fixes", async (other, count) => {
  const release = (chart: string) => releaseWith({ repository: "local.url", chart: `"${chart}"` }, chart);
  const main = `locals {\n  url = "https://grafana.github.io/helm-charts"\n}\n${release("grafana")}${release(other)}`;
  const [finding] = await findingsOf("chart-retired", { "main.tf": main });
  expect(finding?.fixes).toHaveLength(count);
});

test("repositories that one YAML file lists are not shared", async () => {
  const release = (chart: string) =>
    releaseWith({ repository: `local.urls.${chart}`, chart: `"${chart}"` }, chart);
  const [finding] = await findingsOf("chart-retired", {
    "main.tf": `locals {\n  urls = yamldecode(file("\${path.module}/urls.yaml"))\n}\n${release("grafana")}${release("alloy")}`,
    "urls.yaml":
      "grafana: https://grafana.github.io/helm-charts\nalloy: https://grafana.github.io/helm-charts\n",
  });
  expect(finding?.fixes).toHaveLength(1);
});

describe("a namespace", () => {
  const SECRET = 'resource "kubernetes_secret_v1" "a" {\n  metadata {\n    namespace = "edge"\n  }\n}\n';
  const NAMESPACE = 'resource "kubernetes_namespace_v1" "a" {\n  metadata {\n    name = "edge"\n  }\n}\n';
  const waitingFor = (address: string) => releaseWith({ namespace: '"edge"', depends_on: `[${address}]` });

  test("is awaited through an address that starts with resource", async () => {
    const files = { "main.tf": NAMESPACE + waitingFor("resource.kubernetes_namespace_v1.a") };
    expect(await severitiesOf("namespace-not-referenced", files)).toEqual([]);
  });

  test.each([
    ["kubernetes_secret_v1.a", []],
    ["", ["hint"]],
  ])("that holds an object before the release (%j) is %j", async (address, severities) =>
    expect(await severitiesOf("namespace-not-created", { "main.tf": SECRET + waitingFor(address) })).toEqual(
      severities,
    ),
  );
});

test.each([
  ["chartrepo", []],
  ["chartrepo/library", ["error"]],
])("a chart with its project's name, in Harbor's %s, is %j", async (index, severities) => {
  const main = releaseWith({ repository: `"https://harbor.example.com/${index}"`, chart: '"library/app"' });
  expect(await severitiesOf("chart-source-invalid", { "main.tf": main })).toEqual(severities);
});

describe("a provider block in the wrong syntax", () => {
  const OTHER = 'resource "terraform_data" "a" {}\n';
  test.each([
    [OTHER, "info"],
    [OTHER + call("example/label/null"), "info"],
    [OTHER + call("terraform-aws-modules/eks/aws"), "info"],
    [OTHER + call("example/aks/azurerm"), "error"],
    [OTHER + call("example/helm-release/aws"), "error"],
    [OTHER + releaseWith({ count: "0" }), "error"],
    ["", "error"],
  ])("beside %j is %s", async (more, severity) => {
    const main = OPEN.replace(">= 2.9", "~> 3.1") + PROVIDER + more;
    expect(await severitiesOf("provider-syntax", { "main.tf": main })).toEqual([severity]);
  });

  test("under an open constraint is info while nothing uses it", async () =>
    expect(await severitiesOf("provider-constraint", { "main.tf": OPEN + PROVIDER + OTHER })).toEqual([
      "info",
    ]));
});
