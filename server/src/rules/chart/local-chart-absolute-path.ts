import path from "node:path";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { toText } from "../../terraform/values/convert.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { textOf } from "../../text/source.js";
import { defineRule } from "../rule.js";
import { commandsAround } from "../values/file-suppliers.js";
import { quoted } from "../wording.js";

const CHART = { "chart/Chart.yaml": "apiVersion: v2\nname: app\nversion: 1.2.3\n" };
const moduleOf = (chart: string): string =>
  `variable "in_ci" {\n  type = bool\n}\n\nresource "helm_release" "app" {\n  name  = "app"\n  chart = ${chart}\n}`;

const FOLLOWS_CHECKOUT = /^(abspath\(|path\.cwd$)/;

export const localChartAbsolutePath = defineRule({
  id: "local-chart-absolute-path",
  severity: "warning",
  docs: {
    what: "Finds local charts at an absolute path, in any branch of a conditional.",
    why: `Such a chart does not travel with the code. Where plan and apply run on different machines or containers, it is there for one and not for the other. Provider 2 then hides the cause behind "Provider produced inconsistent final plan … .version: was known, but now unknown". Pinning \`version\` does not cure it.

Keep the chart under \`\${path.module}\`, or publish it to a repository. A path that is only a variable's default, or that a provisioner writes to, is \`info\`. One from \`abspath\` or \`path.cwd\` follows the checkout, and fails only where a saved plan is applied in another folder, so it is a hint.`,
    bad: { "main.tf": moduleOf('var.in_ci ? "/builds/charts/app" : "${path.module}/chart"'), ...CHART },
    good: { "main.tf": moduleOf('"${path.module}/chart"'), ...CHART },
  },

  *checkRelease({ resource, provider }) {
    const chart = resource.argument("chart");
    for (const value of chart ? possibleValues(chart.value) : []) {
      const text = value.kind === "string" ? value.text : toText(value);
      const start = text?.runs.find((run) => run.text);
      if (!text || !start?.span || hasMark(text, Mark.placeholder)) continue;
      const place = { at: value.origin, via: chart?.site };
      const computed = start.quoting ? "" : textOf(start.span);
      if (FOLLOWS_CHECKOUT.test(computed)) {
        const message = `A saved plan fails with "inconsistent final plan" when it is applied in another folder: this path is absolute. Start it with \${path.module} alone.`;
        yield { ...place, severity: "hint", message };
      }
      const isAbsolute = path.posix.isAbsolute(text.chars) || /^[a-z]:[\\/]/i.test(text.chars);
      const isInHome = computed.startsWith('pathexpand("~');
      if (!(start.quoting && isAbsolute) && !isInHome) continue;
      const error = provider.major === 2 ? "inconsistent final plan" : "Error locating chart";
      const isDefault =
        hasMark(value, Mark.assumed) &&
        chart?.site.node?.kind === "get-attribute" &&
        !chart.value.alternatives;
      yield {
        ...place,
        severity:
          isDefault || hasMark(start, Mark.assumed) || isMadeByCommand(start.text, resource.instance)
            ? "info"
            : "warning",
        message: `Apply fails with "${error}" on any machine that lacks ${isInHome ? "this folder in its home directory" : quoted(text)}, and pinning version does not help. Keep the chart under \${path.module}, or in a repository.`,
      };
    }
  },
});

/** A command that only enters the folder needs it as much as the release does. */
function isMadeByCommand(start: string, instance: ModuleInstance): boolean {
  const folder = /^\/[^/]+\/[^/]+/.exec(start)?.[0];
  const fetches = (text: string) => /\b(git clone|helm (pull|fetch)|curl|wget|mkdir)\b/.test(text);
  return !!folder && commandsAround(instance).some((text) => text.includes(folder) && fetches(text));
}
