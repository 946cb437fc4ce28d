import { setArgument } from "../../helm/edit/argument.js";
import { toBool } from "../../terraform/values/convert.js";
import { defineRule } from "../rule.js";
import { commandsAround, scriptsAround } from "../values/file-suppliers.js";
import { quoted } from "../wording.js";
import { atArgument, lookupFails } from "./chart-arguments.js";

const CHART =
  "apiVersion: v2\nname: app\nversion: 1.2.3\ndependencies:\n  - { name: cache, version: 1.0.0, repository: https://charts.example.com }\n";
const RELEASE = 'resource "helm_release" "app" {\n  name  = "app"\n  chart = "${path.module}/chart"\n';

export const localChartDependencies = defineRule({
  id: "local-chart-dependencies",
  severity: "warning",
  docs: {
    what: "Finds local charts whose dependencies are not in their `charts/` folder.",
    why: `The provider does not fetch them unasked, and fails with "found in Chart.yaml, but missing in charts/ directory". That holds for a dependency that is switched off too.

Set \`dependency_update\`, or commit the dependencies. It is a warning and not an error, because CI may run \`helm dependency build\` first. Where a provisioner or a script does, it is \`info\`.`,
    bad: { "main.tf": `${RELEASE}}`, "chart/Chart.yaml": CHART },
    good: { "main.tf": `${RELEASE}\n  dependency_update = true\n}`, "chart/Chart.yaml": CHART },
  },

  *checkValues(release, { sources }) {
    const { source } = release.chart;
    const update = release.resource.argument("dependency_update")?.value;
    const lookup = source?.kind === "local" && !source.shadows ? release.chart.load() : undefined;
    if (lookup?.status !== "ready" || (update && update.kind !== "null" && toBool(update) !== false)) return;
    const { metadata, subcharts, location } = lookup.value;
    const missing = metadata.dependencies.filter(
      ({ name }) => !subcharts.some((subchart) => subchart.metadata.name === name),
    );
    if (missing.length === 0) return;
    const names = [...new Set(missing.map(({ name }) => quoted(name)))].join(", ");
    const canFetch = location.kind === "folder" && missing.every(({ repository }) => repository);
    const { instance } = release.resource;
    const isFetched = [
      ...commandsAround(instance),
      ...scriptsAround(instance.root.module.directory, sources),
    ].some((text) => /\bhelm dep(endency|endencies)? (build|up)/.test(text));
    yield {
      ...atArgument(release, "chart"),
      severity: isFetched ? "info" : "warning",
      message: `${lookupFails(release)} unless something fetches ${names} first: Chart.yaml lists that, but the chart's charts/ folder lacks it. ${canFetch ? "Set dependency_update = true, or commit it" : "Add it there"}.`,
      fixes: [
        {
          title: "Set dependency_update = true",
          safe: false,
          edits: canFetch ? setArgument(release, "dependency_update", "true") : undefined,
        },
      ],
    };
  },
});
