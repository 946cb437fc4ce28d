import { describe, expect, test } from "vitest";
import { setNameEscaping } from "../../../server/src/rules/set/set-name-escaping.js";
import { engineWith } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";

const check = ruleTester(setNameEscaping);
const raw = String.raw;
const entry = (name: string) => `set = [{ name = "${name}", value = "a" }]`;

describe("mends", () => {
  test.each([
    ["podAnnotations.«prometheus.io/path»", raw`podAnnotations.prometheus\\.io/path`],
    ["podLabels.«app.kubernetes.io/part-of»", raw`podLabels.app\\.kubernetes\\.io/part-of`],
    ["agent.nodeSelector.«kubernetes.io/os»", raw`agent.nodeSelector.kubernetes\\.io/os`],
    [
      "service.annotations.«lb.new-cloud.example/pool»",
      raw`service.annotations.lb\\.new-cloud\\.example/pool`,
    ],
    ["podAnnotations.«ad.datadoghq.com/web.logs»", raw`podAnnotations.ad\\.datadoghq\\.com/web\\.logs`],
    ["podAnnotations.«team.owner»", raw`podAnnotations.team\\.owner`],
    ["annotations.pod.«prometheus.io/scrape»", raw`annotations.pod.prometheus\\.io/scrape`],
    ["hosts[0].annotations.«example.com/a»", raw`hosts[0].annotations.example\\.com/a`],
    ["resources.limits.«nvidia.com/gpu»", raw`resources.limits.nvidia\\.com/gpu`],
    ["grafana.«grafana.ini».server.domain", raw`grafana.grafana\\.ini.server.domain`],
    [raw`grafana\\.ini.«auth.google».enabled`, raw`grafana\\.ini.auth\\.google.enabled`],
    ["serverFiles.«rules.yml».groups[0].name", raw`serverFiles.rules\\.yml.groups[0].name`],
    [
      raw`a.annotations.«service.beta\\.kubernetes\\.io/x»`,
      raw`a.annotations.service\\.beta\\.kubernetes\\.io/x`,
    ],
    [raw`a.annotations.«eks\\.amazonaws.com/role-arn»`, raw`a.annotations.eks\\.amazonaws\\.com/role-arn`],
    [raw`podLabels.«example\\\\.com/a»`, raw`podLabels.example\\.com/a`],
    [raw`podLabels.«example\\\\\\.com/a»`, raw`podLabels.example\\.com/a`],
    [raw`podLabels«\\.example\\.com/a»`, raw`podLabels.example\\.com/a`],
    [raw`a«\\.service\\.annotations\\.b\\.io/c»`, raw`a.service.annotations.b\\.io/c`],
    [raw`podLabels.«\"example.com/a\"»`, raw`podLabels.example\\.com/a`],
    [raw`podLabels.«'example\\.com/a'»`, raw`podLabels.example\\.com/a`],
    [raw`podLabels«[\"example.com/a\"]»`, raw`podLabels.example\\.com/a`],
    [raw`«\"image.tag\"»`, "image.tag"],
    [raw`podLabels.«example\\\.com/a»`, raw`podLabels.example\\.com/a`],
    [raw`podLabels.«a\.b.com\/c»`, raw`podLabels.a\\.b\\.com\\/c`],
    [raw`config.«any\.key»`, raw`config.any\\.key`],
  ])("%s", (name, fixed) => check(entry(name), { fixed: entry(fixed) }));

  test("so that Helm gets the key", () =>
    check(entry("podAnnotations.«prometheus.io/path»"), {
      message: /^"prometheus\.io\/path" is never set/,
      severity: "warning",
      safe: false,
      values: { podAnnotations: { "prometheus.io/path": "a" } },
    }));

  test("a single backslash safely, since the file does not parse", () =>
    check(entry(raw`podLabels.«example\.com/a»`), {
      severity: "error",
      safe: true,
      values: { podLabels: { "example.com/a": "a" } },
    }));

  test("quotes, which work in some charts, as info", () =>
    check(entry(raw`service.annotations.«\"a\\.io/b\"»`), {
      severity: "info",
      values: { service: { annotations: { "a.io/b": "a" } } },
    }));

  test("the flat maps of a chart that is known for them", () =>
    check(`chart = "argo-cd"\n${entry("configs.params.«server.insecure»")}`, {
      values: { configs: { params: { "server.insecure": "a" } } },
    }));

  test("a block after pasted text", () =>
    check('...\nset {\n  name = "podLabels.«a.io/b»"\n  value = "c"\n}', {
      values: { podLabels: { "a.io/b": "c" } },
    }));
});

describe("with interpolation", () => {
  const module = (name: string, locals = "") =>
    `variable "x" {}\nlocals {\n  ${locals}\n}\nresource "helm_release" "app" {\n  ${entry(name)}\n}\n`;

  test("escapes the literal dots around an unknown part", () =>
    check(module("podLabels.«${var.x}.example.com/a»"), {
      fixed: module("podLabels.${var.x}" + raw`\\.example\\.com/a`),
    }));

  test("escapes an interpolated key where it is used", () =>
    check(module("podLabels.«${local.key}»", 'key = "a.io/b"'), {
      fixed: module("podLabels.${" + raw`replace(local.key, ".", "\\.")}`, 'key = "a.io/b"'),
      values: { podLabels: { "a.io/b": "a" } },
    }));

  test("escapes a prefix where it is written", () =>
    check(module("«${local.prefix}b»", 'prefix = "podLabels.a.io/"'), {
      values: { podLabels: { "a.io/b": "a" } },
    }));

  test("is silent on an unknown key", () => check(module("podAnnotations.${var.x}")));
});

test("escapes the key of a map that feeds a dynamic block", () =>
  check(
    `dynamic "set" {
  for_each = { "podLabels.«a.io/b»" = "c" }
  content {
    name  = set.key
    value = set.value
  }
}`,
    { values: { podLabels: { "a.io/b": "c" } } },
  ));

test.each([
  "controller.image.tag",
  "nodeSelector.pool",
  "annotations.service.team",
  "podAnnotations.controller.team",
  "nodeSelector.matchLabels.app",
  "metrics.labels.extra.enabled",
  "logging.json.enabled",
  "tls.crt",
  "ingress.paths.api/v1",
  "relabelings[0].sourceLabels[0]",
  raw`annotations.pod.example\\.com/a`,
  raw`podAnnotations.labels\\.example\\.com/a`,
  raw`ingress.annotations.nginx\\.ingress\\.kubernetes\\.io\\/rewrite-target`,
  raw`grafana\\.ini.server.domain`,
  raw`config.resource\\.customizations\\.health\\.argoproj\\.io_Application`,
  raw`storage.parameters.csi\\.storage\\.k8s\\.io/fstype`,
])("accepts %s", (name) => check(entry(name)));

test("offers the fix without a finding where the name may be a path", () => {
  const { engine, root } = engineWith(entry("fluentd.conf"));
  expect(engine.check(root)).toEqual([]);
  expect(engine.actions(root).map(({ fix }) => fix.title)).toContain('Escape the dots of "fluentd.conf"');
});

test("a single backslash is not also a syntax error", () => {
  const { engine, root } = engineWith(entry(raw`podLabels.a\.b\.io/c`));
  expect(engine.check(root).map(({ rule }) => rule)).toEqual(["set-name-escaping"]);
});

test("checks the name in each branch of a conditional", () =>
  ruleTester(setNameEscaping)(
    'set = [{ name = var.x ? "podLabels.«a.io/b»" : "podLabels.c", value = "d" }]',
  ));

test("an annotation at the top needs its map as well as escapes", () =>
  check('set = [{ name = "«helm.sh/resource-policy»", value = "keep" }]', {
    message: /only inside a map/,
    fixed: {},
  }));

test("accepts a group of tags before a domain that is escaped", () =>
  check(String.raw`set = [{ name = "discovery.tags.subnets.karpenter\\.sh/discovery", value = "a" }]`));
