import { describe, test } from "vitest";
import { chartKeyUnread } from "../../../server/src/rules/chart-values/chart-key-unread.js";
import { type Expected, ruleTester } from "../../support/rule-tester.js";
import { heredoc, mirrored, set } from "./charts.js";

const KEYS = `fullnameOverride global.nodeSelector images.backend.repository replicaCount.backend
  web.image web.nodeSelector web.priority web.podSecurityContext web.containerSecurityContext web.readOnly
  web.hooks.patch.image web.hooks.patch.securityContext web.hooks.patch.account.mountToken web.sidecar.image
  web.sidecar.memoryLimit web.metrics.enabled web.metrics.monitor.scrapeInterval web.canary.enabled
  web.canary.pods.replicas web.canary.weight jobs.nodeSelector jobs.priority alerts.enabled`;

const CHART = {
  "values.yaml":
    "pullSecrets: []\nreplicaCount:\n  backend: 1\nalerts:\n  enabled: true\nweb:\n  readOnly: true\n  canary:\n    enabled: false\n",
  "templates/all.yaml": `${KEYS.replace(/\S+/g, "{{ .Values.$& }}")}
{{ range .Values.pullSecrets }}- {{ . }}{{ end }}
{{ toYaml .Values.resources.backend }} {{ toYaml .Values.web.probe }}`,
};

const tester = ruleTester(chartKeyUnread);
const check = (main: string, expected?: Expected) =>
  tester(
    { "main.tf": main, "variables.tf": 'variable "secret" {\n  type = string\n}\n', ...mirrored(CHART) },
    expected,
  );
const entries = (...names: string[]) =>
  `set = [\n${names.map((name) => `  { name = "${name}", value = "a" },\n`).join("")}]`;

describe("a key that is not named", () => {
  test.each([
    ["three levels down", entries("web.«mountToken»")],
    ["of another container", entries("web.«memoryLimit»")],
    ["far, and switched off", entries("web.«replicas»")],
    ["of the whole, and set", entries("alerts.«fullnameOverride»", "fullnameOverride").replace('"a"', '"b"')],
  ])("is one %s", (_, main) => check(main, { message: /Remove it, or look up/, titles: [] }));
});

describe("a key that is offered, but not applied unasked,", () => {
  test.each([
    ["is two levels inside", entries("web.«scrapeInterval»"), "web.metrics.monitor.scrapeInterval"],
    ["has one word more", entries("web.«securityContext»"), "web.podSecurityContext"],
    ["is in a section that is off", entries("web.«weight»"), "web.canary.weight"],
    ["is the switch of a part", entries("web.«enabled»"), "web.metrics.enabled"],
    ["wins only by what else is set", entries("«priority»", "web.image"), "web.priority"],
    ["takes a list, not text", entries("«pullSecret»"), "pullSecrets"],
    ["takes a list, not unknown text", heredoc("«pullSecret»: ${var.secret}"), "pullSecrets"],
    ["takes a boolean", heredoc("web:", '  «readonly»: "false"'), "web.readOnly"],
    ["would pass a boolean on as text", heredoc("«probe»:", '  on: "true"'), "web.probe"],
  ])("%s", (_, main, key) =>
    check(main, { message: new RegExp(`The nearest that it reads is "${key}"`), fixed: {} }),
  );
});

describe("a sure key", () => {
  test.each([
    [entries("«nodeSelector»", "web.image"), entries("global.nodeSelector", "web.image")],
    [entries("«backend».image.repository"), entries("images.backend.repository")],
    [set("«pullSecret»[0]", '"a"'), set("pullSecrets[0]", '"a"')],
    [
      heredoc("«pullSecret»: ${jsonencode([var.secret])}"),
      heredoc("pullSecrets: ${jsonencode([var.secret])}"),
    ],
  ])("mends %s", (main, fixed) => check(main, { message: /It reads/, fixed }));

  test.each([
    ["0.30.0", { settings: { aws: { clusterName: "a" } } }],
    ["1.0.0", { settings: { clusterName: "a" } }],
  ])("is the name that karpenter %s has", (version, values) =>
    tester(
      {
        "main.tf": `chart = "karpenter"\nversion = "${version}"\n${entries("«clusterName»")}`,
        ...mirrored({ "templates/a.yaml": "{{ toYaml .Values.settings }}" }, "karpenter", version),
      },
      { values },
    ),
  );
});

describe("one finding", () => {
  test("stands for all the entries of a section, and moves them all", () =>
    check(entries("«probe».path", "probe.port", "probe.scheme"), {
      message: /It reads "web.probe"\. It is in 3 entries\.$/,
      fixed: entries("web.probe.path", "web.probe.port", "web.probe.scheme"),
    }));

  test("is at the first entry under provider 2 as well", () =>
    check(
      ["«probe».scheme", "probe.port", "probe.path"]
        .map((name) => `set {\n  name  = "${name}"\n  value = "a"\n}`)
        .join("\n"),
      { values: { web: { probe: { scheme: "a", port: "a", path: "a" } } } },
    ));

  test("stands for a manifest that is given as values", () =>
    check(heredoc("«apiVersion»: v1", "kind: Pod", "metadata:", "  name: a", "probe:", "  path: /"), {
      message: /it is a Kubernetes manifest/,
      titles: [],
    }));
});
