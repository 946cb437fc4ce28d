import { expect, test } from "vitest";
import { checkFully } from "../../../server/src/engine/check-paths.js";
import { select } from "../../../server/src/engine/selection.js";
import { engineWith, requiring } from "../../support/engine.js";

test.each([
  ["replicaCont", "chart-key-unread"],
  ["image", "chart-value-shape"],
])("the sensitive key %s is in no message or fix title of %s", async (key, rule) => {
  const { engine, root } = engineWith({
    ...requiring(3),
    "chart/Chart.yaml": "apiVersion: v2\nname: chart\nversion: 1.0.0\n",
    "chart/values.yaml": "replicaCount: 1\nimage:\n  tag: a\n",
    "chart/templates/a.yaml": "a: {{ .Values.replicaCount }}\nb: {{ .Values.image.tag }}\n",
    "main.tf": `resource "helm_release" "app" {
  name  = "app"
  chart = "./chart"
  set   = [{ name = sensitive("${key}"), value = "2" }]
}
`,
  });
  const findings = await checkFully(engine, select(engine, [root]));
  expect(findings.map((finding) => finding.rule)).toContain(rule);
  const words = findings.flatMap(({ message, fixes }) => [message, ...fixes.map(({ title }) => title)]);
  expect(words.join("\n")).not.toContain(key);
});
