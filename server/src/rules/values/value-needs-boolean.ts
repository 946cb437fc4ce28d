import type { ValuesPath } from "../../helm/values/node.js";
import { writtenValues } from "../../helm/values/written.js";
import { isMetadataMap } from "../../knowledge/dotted-keys.js";
import { knownChartOf } from "../chart-values/known-chart.js";
import { isHidden, placeOfValue, retype } from "../chart-values/value-places.js";
import { defineRule } from "../rule.js";
import { quotedPath } from "./documents.js";

/** The switches of `helm create`, and those that most charts add. Their templates test them with `if`. */
const USUAL_SWITCH =
  /(^|\.)((ingress|autoscaling|persistence|metrics|serviceMonitor|networkPolicy|podDisruptionBudget)\.enabled|(serviceAccount|rbac)\.create)$|^installCRDs$/;
/** Below such a key the values go into a program's own configuration, which may parse the text. */
const OWN_CONFIGURATION = /config|settings|properties|param|options|args|env|\./i;
/** Their templates compare switches as text. */
const TAKES_TEXT = new Set(["consul", "openbao", "vault"]);

export const valueNeedsBoolean = defineRule({
  id: "value-needs-boolean",
  severity: "warning",
  docs: {
    what: 'Finds the string `"false"` given to a switch, where the chart is not at hand.',
    why: `A template takes every non-empty string as true, so \`"false"\` turns the feature on. It comes from quotes in YAML, from \`type = "string"\`, and from a variable of type \`map(string)\` inside \`yamlencode\`.

The switches that nearly all charts share, such as \`ingress.enabled\`, get a warning, and other keys named \`enabled\` or \`create\` get \`info\`. With the chart at hand, \`chart-value-shape\` goes by its templates instead.`,
    bad: 'set = [{ name = "ingress.enabled", value = "false", type = "string" }]',
    good: 'set = [{ name = "ingress.enabled", value = "false" }]',
  },

  *checkValues(release) {
    if (TAKES_TEXT.has(release.chart.name ?? "")) return;
    for (const { path, node } of writtenValues(release)) {
      if (node.kind !== "scalar" || node.value !== "false" || isHidden(node) || !isSwitch(path)) continue;
      if (knownChartOf(release)) return;
      const isUsual = USUAL_SWITCH.test(path.join("."));
      yield {
        ...placeOfValue(release, path, node),
        severity: isUsual ? "warning" : "info",
        message: `${quotedPath(path, node.input)} stays on${isUsual ? "" : " if the chart tests it as a boolean"}: it gets the string "false", which a template takes as true. Give it the boolean false.`,
        fixes: [
          {
            title: "Change it to the boolean false",
            safe: false,
            edits: retype(release, path, node, "false"),
          },
        ],
      };
    }
  },
});

function isSwitch(path: ValuesPath): boolean {
  const isData = (step: string | number) =>
    typeof step === "number" || OWN_CONFIGURATION.test(step) || isMetadataMap(step);
  return /^(enabled|create|installCRDs)$/.test(String(path.at(-1))) && !path.slice(0, -1).some(isData);
}
