import { describe, test } from "vitest";
import { annotationValueInvalid } from "../../../server/src/rules/chart-values/annotation-value-invalid.js";
import { chartValueRequired } from "../../../server/src/rules/chart-values/chart-value-required.js";
import { chartValueShape } from "../../../server/src/rules/chart-values/chart-value-shape.js";
import { type Expected, ruleTester } from "../../support/rule-tester.js";
import { heredoc, mirrored, set } from "./charts.js";

describe("chart-value-shape", () => {
  const chart = mirrored({
    "values.yaml":
      "hook: true\nhosts: []\ntolerations: []\nimage:\n  tag: a\nprovider: {}\ningress:\n  enabled: false\n",
    "templates/all.yaml": `{{ if .Values.hook }}a: 1{{ end }}
{{ range .Values.hosts }}- {{ . }}{{ end }}
tolerations: {{ toYaml .Values.tolerations }}
tag: {{ .Values.image.tag }}
flag: {{ .Values.flag }}
{{ if kindIs "string" .Values.provider }}{{ .Values.provider }}{{ else }}{{ .Values.provider.name }}{{ end }}
{{ if .Values.ingress.enabled }}{{ range .Values.ingress.hosts }}{{ . }}{{ end }}{{ end }}
`,
  });
  const check = (main: string, expected?: Expected) =>
    ruleTester(chartValueShape)({ "main.tf": main, ...chart }, expected);
  const VARIABLES = ["host", "hosts"].map((name) => `variable "${name}" {\n  type = string\n}\n`).join("");
  const checkUnknown = (main: string, expected?: Expected) =>
    ruleTester(chartValueShape)({ "main.tf": main, "variables.tf": VARIABLES, ...chart }, expected);

  test.each([
    [heredoc('«hosts»: "${var.host}"'), "warning"],
    [heredoc("«hosts»: www.${var.host}"), "warning"],
    ["values = [yamlencode({ «hosts» = var.host })]", "warning"],
    [heredoc("«hosts»: ${var.host}"), "info"],
    [set("hosts", "«var.host»"), "info"],
  ] as const)("finds unknown text on a list key in %s", (main, severity) =>
    checkUnknown(main, { severity, message: /takes a list there/ }),
  );

  test.each([
    heredoc("hosts: ${var.hosts}"),
    heredoc("hosts: ${jsonencode([var.host])}"),
    heredoc("hosts: [${var.host}]"),
    set("hosts", '"{${var.host}}"'),
    set("hosts[0]", "var.host"),
    'values = [yamlencode({ hosts = split(",", var.host) })]',
    "values = [yamlencode({ hosts = var.untyped })]",
  ])("accepts what may be a list in %s", (main) => checkUnknown(main));

  test("is silent on a default that the entry's own condition rules out", () =>
    ruleTester(chartValueShape)({
      ...chart,
      "variables.tf": 'variable "on" {\n  default = false\n}\n',
      "main.tf":
        'dynamic "set" {\n  for_each = var.on ? [var.on] : []\n  content {\n    name = "hook"\n    value = set.value\n    type = "string"\n  }\n}',
    }));

  test.each([
    heredoc("hook: «flase»"),
    heredoc('hook: «"false"»'),
    'values = [yamlencode({ hook = «"false"» })]',
    set("hook", '«"no"»'),
    set("hook", '«"false"», type = "string"'),
  ])("turns a switch off: %s", (main) =>
    check(main, { message: /^"hook" stays on/, values: { hook: false } }),
  );

  test.each([
    [set("hosts", '«"a"»'), /takes a list there, and gets a single value/],
    [set("image", '«"nginx:1"»'), /takes a map with keys such as "tag"/],
    [heredoc("«tolerations»:", "  key: spot"), /takes a list there, and gets a map/],
  ])("reports %s", (main, message) => check(main, { message }));

  test.each([
    set("hook", '"false"'),
    heredoc('hook: "true"'),
    heredoc('flag: "false"'),
    set("hosts", '"{a,b}"'),
    set("hosts", "var.hosts"),
    set("provider", '"aws"'),
    set("ingress.hosts", '"a"'),
    heredoc("tolerations: {}"),
  ])("accepts %s", (main) => check(main));
});

describe("chart-value-required", () => {
  const tester = ruleTester(chartValueRequired);
  const release = (chart: string, body: string, isMarked: boolean) => {
    const header = 'resource "helm_release" "app"';
    return `locals {}\n${isMarked ? `«${header}»` : header} {\nname = "app"\nrepository = "https://charts.example.com"\nchart = "${chart}"\nversion = "1.13.4"\n${body}\n}\n`;
  };
  const chart = mirrored(
    {
      "values.yaml": "tls:\n  enabled: false\n",
      "templates/a.yaml":
        '{{ if .Values.tls.enabled }}a: {{ required "Name a secret" .Values.tls.secret }}{{ end }}\n',
    },
    "app",
    "1.13.4",
  );

  test("reports a value whose condition holds", () =>
    tester(
      { "main.tf": release("app", set("tls.enabled", "true"), true), ...chart },
      { severity: "error", message: /with "Name a secret": app 1.13.4 requires "tls.secret"/ },
    ));

  test.each([
    "",
    set("tls.enabled", "var.tls"),
    `values = [var.values]\n${set("tls.enabled", "true")}`,
    "values = [yamlencode({ tls = { enabled = true, secret = var.name } })]",
  ])("accepts %s", (body) => tester({ "main.tf": release("app", body, false), ...chart }));

  test("knows the load balancer controller without its files", async () => {
    const name = "aws-load-balancer-controller";
    await tester(release(name, "", true), { message: /requires "clusterName"/ });
    await tester(release(name, "", true).replace(/version.*/, "version = var.v"), { severity: "error" });
    await tester(release(name, set("clusterName", "var.name"), false));
    await tester(release(name, `set = var.on ? [{ name = "clusterName", value = "a" }] : []`, false));
    await tester(
      `variable "name" {\ndefault = ""\n}\n${release(name, set("clusterName", "var.name"), false)}`,
    );
  });
});

describe("annotation-value-invalid", () => {
  const check = ruleTester(annotationValueInvalid);
  const annotated = (line: string) => heredoc("annotations:", `  ${line}`);

  test("mends a misspelt choice", () =>
    check(annotated("alb.ingress.kubernetes.io/scheme: «internet_facing»"), {
      fixed: annotated("alb.ingress.kubernetes.io/scheme: internet-facing"),
    }));

  test.each([
    ["alb.ingress.kubernetes.io/scheme: «public»", /It takes "internal", "internet-facing"\./],
    ["nginx.ingress.kubernetes.io/proxy-read-timeout: «60s»", /a whole number/],
    ["prometheus.io/scrape: «ture»", /Did you mean "true"/],
  ])("reports %s", (line, message) => check(annotated(line), { message }));

  test.each([
    "alb.ingress.kubernetes.io/scheme: Internal",
    "alb.ingress.kubernetes.io/scheme: ${var.scheme}",
    "alb.ingress.kubernetes.io/scheme: '{{ .Values.scheme }}'",
    "service.beta.kubernetes.io/aws-load-balancer-type: classic",
    "example.com/scheme: public",
  ])("accepts %s", (line) => check(annotated(line)));
});
