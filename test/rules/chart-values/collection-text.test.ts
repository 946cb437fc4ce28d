import { expect, test } from "vitest";
import { checkFully } from "../../../server/src/engine/check-paths.js";
import { select } from "../../../server/src/engine/selection.js";
import { chartValueShape } from "../../../server/src/rules/chart-values/chart-value-shape.js";
import { setNameEscaping } from "../../../server/src/rules/set/set-name-escaping.js";
import { setValueCollection } from "../../../server/src/rules/set/set-value-collection.js";
import { setValueComma } from "../../../server/src/rules/set/set-value-comma.js";
import { valuesBooleanWord } from "../../../server/src/rules/values/values-boolean-word.js";
import { engineWith } from "../../support/engine.js";
import { ruleTester } from "../../support/rule-tester.js";
import { heredoc, mirrored, set } from "./charts.js";

const CHART = mirrored({
  "values.yaml":
    "hosts: []\nresources: {}\npodAnnotations: {}\nimage:\n  tag: a\ncompression: gzip\nstrictMode: true\n",
  "templates/all.yaml": `{{ range .Values.hosts }}- {{ . }}{{ end }}
a: {{ toYaml .Values.resources }}
b: {{ .Values.image.tag }} {{ .Values.compression }} {{ .Values.strictMode }}
{{ range $key, $value := .Values.podAnnotations }}{{ $key }}: {{ $value | quote }}
{{ end }}
`,
});
const withChart = (main: string) => ({ ...CHART, "main.tf": main });

test.each([
  [setValueComma, '"a,b"', ["a", "b"]],
  [setValueComma, 'join(",", ["a", "b"])', ["a", "b"]],
  [setValueCollection, '"[a]"', ["a"]],
  [setValueCollection, 'jsonencode(["a"])', ["a"]],
  [setValueCollection, '"- a\\n- b\\n"', ["a", "b"]],
  [chartValueShape, '"a"', ["a"]],
])("text where the chart has a list becomes one: %#", async (rule, value, hosts) => {
  const [finding] = await ruleTester(rule)(withChart(set("hosts", `«${value}»`)), { values: { hosts } });
  expect(finding?.severity).toMatch(/error|warning/);
});

test.each(['"limits:\\n  cpu: 1\\n"', "yamlencode({ limits = { cpu = 1 } })"])(
  "YAML text where the chart has a map becomes one: %s",
  (value) =>
    ruleTester(chartValueShape)(withChart(set("resources", `«${value}»`)), {
      values: { resources: { limits: { cpu: 1 } } },
    }),
);

test("a list is not taken for annotations", () =>
  ruleTester(chartValueShape)(withChart(heredoc("«podAnnotations»:", "  - a: b")), {
    message: /the keys "0", "1"/,
  }));

test("a path whose dots are escaped is unescaped", () =>
  ruleTester(setNameEscaping)(withChart(set(String.raw`image«\\.tag»`, '"b"')), {
    values: { image: { tag: "b" } },
  }));

test("the chart's default tells whether a boolean word is text", () =>
  ruleTester(valuesBooleanWord)(withChart(heredoc("compression: «off»", "strictMode: off")), {
    values: { compression: "off", strictMode: false },
  }));

test.each([
  [set("hosts", '"a,b"'), "set-value-comma"],
  [set("resources", '"{}"'), "set-value-brace"],
  [set("--set image.tag", '"b"'), "set-name-invalid"],
  ['set = [{ name = "image.tag", value = "b", type = "literal" }]', "set-type"],
  [heredoc("resources:", "  ${yamlencode({ a = 1, c = 2 })}"), "values-interpolation-indent"],
  [heredoc("hots: [a]", "%{ if var.on }", "compression: a", "%{ endif }"), "chart-key-unread"],
  [heredoc("%{ if var.on }", "hots: [a]", "%{ endif }"), "chart-key-unread"],
])("one mistake gives one finding: %j", async (main, rule) => {
  const { engine, root } = engineWith({
    ...withChart(main),
    "v.tf": 'variable "on" {\n  default = false\n}\n',
  });
  const findings = await checkFully(engine, select(engine, [root]));
  expect(findings.filter(({ severity }) => severity !== "hint").map((finding) => finding.rule)).toEqual([
    rule,
  ]);
});
