import { describe, expect, test } from "vitest";
import { checkFully, checkNow } from "../../../server/src/engine/check-paths.js";
import { planVettedFixes } from "../../../server/src/engine/fixes/plan.js";
import { select } from "../../../server/src/engine/selection.js";
import { setNameEscaping } from "../../../server/src/rules/set/set-name-escaping.js";
import { valueNeedsString } from "../../../server/src/rules/values/value-needs-string.js";
import { engineWith } from "../../support/engine.js";
import { type Expected, ruleTester } from "../../support/rule-tester.js";
import { mirrored, set } from "./charts.js";

const CHART = mirrored({
  "values.yaml":
    "files:\n  app.settings: a\nparams:\n  log.level: a\n  log.format: b\ningress:\n  enabled: false\n",
  "templates/all.yaml": `a: {{ index .Values.files "app.settings" }}
b: {{ toYaml .Values.params }}
{{ range $key, $value := .Values.data }}{{ $key }}: {{ $value | quote }}
{{ end }}
{{ range $key, $value := .Values.service.annotations }}{{ $key }}: {{ $value | quote }}
{{ end }}
c: {{ toYaml .Values.podAnnotations }}
d: {{ toYaml .Values.podLabels.worker }}
e: {{ .Values.commonLabels.team.title }}
f: {{ toYaml .Values.config }}
{{ if .Values.ingress.enabled }}g: {{ toYaml .Values.ingress.annotations }}{{ end }}
`,
});

describe("set-name-escaping with the chart", () => {
  const check = (main: string, expected?: Expected) =>
    ruleTester(setNameEscaping)({ "main.tf": main, ...CHART }, expected);

  test.each([
    ["files.«app.settings»", { files: { "app.settings": "v" } }],
    ["params.«server.insecure»", { params: { "server.insecure": "v" } }],
    ["data.«a.b»", { data: { "a.b": "v" } }],
    ["podLabels.worker.«example.com/a»", { podLabels: { worker: { "example.com/a": "v" } } }],
  ])("escapes %s", (name, values) => check(set(name, '"v"'), { severity: "warning", values }));

  test.each(["commonLabels.team.title", "config.a.b"])("accepts the path %s", (name) =>
    check(set(name, '"v"')),
  );

  test("is info where only an unpinned chart shows the key", () =>
    check(`version = null\n${set("data.«a.b»", '"v"')}`, { severity: "info", message: /newest at hand/ }));

  test.each([
    ["service.annotations", "hint"],
    ["podAnnotations", "warning"],
  ] as const)("a quoted key in %s is a %s", (map, severity) =>
    check(set(String.raw`${map}.«\"a\\.io/b\"»`, '"v"'), { severity }),
  );
});

describe("value-needs-string with the chart", () => {
  const check = (main: string, expected?: Expected) =>
    ruleTester(valueNeedsString)({ "main.tf": main, ...CHART }, expected);

  test("is silent where the chart quotes", () => check(set("service.annotations.a", '"true"')));

  test.each([
    ["podAnnotations.a", "error"],
    ["ingress.annotations.a", "info"],
    ["config.labels.a", "info"],
  ] as const)("%s is %s", (name, severity) => check(set(name, '«"true"»'), { severity }));

  test("knows that ingress-nginx quotes, without its files", () =>
    ruleTester(valueNeedsString)(
      `chart = "ingress-nginx"\n${set("controller.service.annotations.a", '"true"')}`,
    ));
});

describe("a fix that activates a value", () => {
  const main = `set = [
  { name = "podAnnotations.prometheus.io/scrape", value = "true" },
  { name = "podAnnotations.prometheus.io/path", value = "/metrics" },
]`;
  const start = () => {
    const { engine, root } = engineWith({ "main.tf": main, ...CHART });
    return { engine, selection: select(engine, [root]) };
  };

  test("says what it would cause when it is listed, but not on a keystroke", async () => {
    const { engine, selection } = start();
    const titles = (findings: Awaited<ReturnType<typeof checkFully>>) =>
      findings.filter(({ rule }) => rule === "set-name-escaping").map(({ fixes }) => fixes[0]?.title);
    expect(titles(await checkFully(engine, selection))).toEqual([
      'Escape the dots of "prometheus.io/scrape" (causes an error: value-needs-string)',
      'Escape the dots of "prometheus.io/path"',
    ]);
    expect(titles(checkNow(engine, selection))[0]).toBe('Escape the dots of "prometheus.io/scrape"');
  });

  test("is left out of an automatic run if it causes an error", async () => {
    const { engine, selection } = start();
    const { rewrites } = await planVettedFixes(engine, selection, () => true);
    expect(rewrites[0]?.after).toContain('"podAnnotations.prometheus.io/scrape"');
    expect(rewrites[0]?.after).toContain(String.raw`"podAnnotations.prometheus\\.io/path"`);
  });
});
