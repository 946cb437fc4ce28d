import { describe, expect, test } from "vitest";
import { chartKeyUnread } from "../../../server/src/rules/chart-values/chart-key-unread.js";
import { type Expected, ruleTester } from "../../support/rule-tester.js";
import { heredoc, local, mirrored, set } from "./charts.js";

const CHART = {
  "values.yaml": "legacy: 1\nbackend:\n  enabled: false\n",
  "templates/all.yaml": `replicas: {{ .Values.replicaCount }}
image: {{ .Values.image.repository }}:{{ .Values.image.tag }}
retention: {{ .Values.server.spec.retention }}
address: {{ .Values.server.service.address }}
limits: {{ toYaml .Values.server.spec.limits }}
user: {{ .Values.auth.username }} {{ .Values.auth.password }} {{ .Values.appDataDirs }}
{{ if .Values.backend.enabled }}backend: {{ .Values.backend.service.address }}{{ end }}
zone: {{ .Values.aws.zoneType }} {{ .Values.azure.zoneType }}
note: {{ tpl .Values.note . }}
`,
  "charts/cache/Chart.yaml": "apiVersion: v2\nname: cache\nversion: 1.0.0\n",
  "charts/cache/templates/settings.yaml": "memory: {{ .Values.maxMemory }}\n",
};

const tester = ruleTester(chartKeyUnread);
const check = (main: string, expected?: Expected, files = {}) =>
  tester({ "main.tf": main, ...mirrored(CHART), ...files }, expected);

describe("a set name", () => {
  test.each([
    ["«replicaCuont»", "replicaCount"],
    ["«replicas»", "replicaCount"],
    ["«imgae».tag", "image.tag"],
    ["«imageTag»", "image.tag"],
    ["server.«retention»", "server.spec.retention"],
    ["image.«image».tag", "image.tag"],
    ["«maxMemory»", "cache.maxMemory"],
    ["«appPassword»", "auth.password"],
    ["«address»", "server.service.address"],
  ])("%s becomes %s", (written, right) =>
    check(set(written, '"a"'), { severity: "warning", safe: false, fixed: set(right, '"a"') }),
  );

  test("offers each of two keys that are as near, and prefers neither", async () => {
    const [finding] = await check(set("«zoneType»", '"a"'), {
      message: /"aws.zoneType" or "azure.zoneType"/,
    });
    expect(finding?.fixes.map(({ preferred }) => preferred)).toEqual([false, false]);
  });

  test("follows a known rename", () =>
    tester(
      {
        "main.tf": `chart = "karpenter"\n${set("settings.«aws».interruptionQueueName", '"q"')}`,
        ...mirrored({ "templates/a.yaml": "q: {{ .Values.settings.interruptionQueue }}\n" }, "karpenter"),
      },
      { values: { settings: { interruptionQueue: "q" } } },
    ));
});

describe("a move in a document", () => {
  test("renames a YAML key in place", () =>
    check(heredoc("image:", "  «tga»: v2 # pinned"), { fixed: heredoc("image:", "  tag: v2 # pinned") }));

  test("takes a YAML block with its comments and interpolations along", () =>
    check(heredoc("server:", "  «limits»: # tight", "    cpu: ${var.cpu}", "replicaCount: 2"), {
      fixed: heredoc("server:", "  spec:", "    limits: # tight", "      cpu: ${var.cpu}", "replicaCount: 2"),
    }));

  test("takes the comment above a key along", () =>
    check(heredoc("server:", "  # a month", "  «retention»: 30d", "replicaCount: 2"), {
      fixed: heredoc("server:", "  spec:", "    # a month", "    retention: 30d", "replicaCount: 2"),
    }));

  test("is left to the author where two keys would become one", () =>
    check(heredoc("«replicas»: 1", "«replicaCuont»: 2"), { fixed: {} }));

  test("joins an existing map and leaves no empty parent", () =>
    check(heredoc("image:", "  «image»:", "    tag: v2 # new", "  repository: r"), {
      fixed: heredoc("image:", "  repository: r", "  tag: v2 # new"),
    }));

  test("keeps the line ends of a values file", () =>
    check(
      'values = ["${file("${path.module}/v.yaml")}"]',
      { fixed: { "v.yaml": "server:\r\n  spec:\r\n    retention: 1d\r\n    limits:\r\n      cpu: 1\r\n" } },
      { "v.yaml": "server:\r\n  «retention»: 1d\r\n  «limits»:\r\n    cpu: 1\r\n" },
    ));

  test("nests a key of yamlencode", () =>
    check('values = [yamlencode({\n  server = {\n    «retention» = "1d" # short\n  }\n})]', {
      values: { server: { spec: { retention: "1d" } } },
    }));

  test("keeps an inline object inline", () =>
    check('values = [yamlencode({ «imageTag» = var.tag, image = { repository = "r" } })]', {
      fixed: 'values = [yamlencode({ image = { repository = "r", tag = var.tag } })]',
    }));

  test("is not offered over a value that is set", () =>
    check(heredoc("«imageTag»: v1", "image:", "  tag: v2"), { severity: "warning", titles: [] }));
});

describe("severity", () => {
  test("is a warning without a near key in a pinned chart", () =>
    check(heredoc("«cluster»:", "  enabled: false", "  size: 2"), {
      severity: "warning",
      message: /^"cluster" has no effect: app 1.2.3 never reads it/,
    }));

  test.each([
    ["a local chart without a near key", local(CHART, set("«cluster»", '"a"'))],
    ["an empty value", { "main.tf": heredoc("«cluster»: {}"), ...mirrored(CHART) }],
    ["a repeated value", { "main.tf": heredoc("«imageTag»: v2", "image: { tag: v2 }"), ...mirrored(CHART) }],
  ])("is info for %s", (_, files) => tester(files, { severity: "info" }));

  test.each(["null", '"~1.2"'])("is info for version %s, and says why", (version) =>
    check(`version = ${version}\n${set("«imageTag»", '"a"')}`, {
      severity: "info",
      message: /1\.2\.3, the newest at hand/,
    }),
  );
});

test.each([
  ["a key in values.yaml", set("legacy", '"2"')],
  ["a key in a dumped map", set("server.spec.limits.anything", '"2"')],
  ["a null", heredoc("cluster: null")],
  ["an anchor's holder", heredoc("shared: &shared", "  cpu: 1", "server:", "  spec:", "    limits: *shared")],
  ["a trigger by name", set("deployment_timestamp", "var.now")],
  ["a trigger by value", set("files", 'sha1("a")')],
  ["a badly escaped name", set("podAnnotations.prometheus.io/path", '"/m"')],
  ["a key that a template in the values reads", heredoc("team: a", "note: '{{ .Values.team }}'")],
  ["an unknown name", set("${var.key}", '"a"')],
])("is silent for %s", (_, main) => check(main));

test("is silent without the chart", () => tester(set("imageTag", '"a"')));
