import type { RequiredValue } from "../../charts/analysis/reads.js";
import { isExactVersion, satisfies } from "../../charts/version.js";
import type { Release } from "../../helm/release.js";
import { wellKnownChart } from "../../knowledge/well-known-charts.js";
import { defineRule, type Problem } from "../rule.js";
import { quotedPath } from "../values/documents.js";
import { quoted } from "../wording.js";
import { effectiveValue, isTruthy } from "./effective-values.js";
import { withLocalChart } from "./example-chart.js";
import { forVersionAtHand, type KnownChart, knownChartOf } from "./known-chart.js";

const CHART = {
  "templates/settings.yaml": 'cluster: {{ required "Name the cluster" .Values.clusterName }}\n',
};

export const chartValueRequired = defineRule({
  id: "chart-value-required",
  severity: "error",
  docs: {
    what: "Finds releases that lack a value without which the chart refuses to render.",
    why: `A template's \`required\` stops the apply when its value is missing or empty. It is reported where the conditions around it are sure to hold, and where nothing that is known only at plan or apply could bring the value.

A few widely used charts, such as the AWS load balancer controller, are checked even when their files are not at hand.`,
    bad: withLocalChart(CHART, "wait = true"),
    good: withLocalChart(CHART, 'set = [{ name = "clusterName", value = "prod" }]'),
  },

  *checkValues(release) {
    if (release.error) return;
    const known = knownChartOf(release);
    const required = [...wellKnownValues(release, known), ...(known?.reads.required ?? [])];
    const missing = required.filter((value) => isMissing(release, known, value));
    const label = known?.label ?? `${release.chart.name} ${release.chart.version}`;
    for (const { path, message } of new Map(
      missing.map((value) => [quotedPath(value.path), value]),
    ).values()) {
      const problem: Problem = {
        at: release.header,
        message: `Apply will fail${message ? ` with ${quoted(message)}` : ""}: ${label} requires ${quotedPath(path)}. Set it.`,
      };
      yield known ? forVersionAtHand(known, problem) : problem;
    }
  },
});

function wellKnownValues({ chart }: Release, known: KnownChart | undefined): RequiredValue[] {
  const pinned = chart.version !== undefined && isExactVersion(chart.version) ? chart.version : undefined;
  const version = known?.chart.metadata.version ?? pinned;
  if (version === undefined || chart.source?.kind === "local") return [];
  return (wellKnownChart(chart.name)?.requiredValues ?? [])
    .filter(({ versions }) => satisfies(version, versions))
    .map(({ path }) => ({ path, conditions: [] }));
}

function isMissing(
  release: Release,
  known: KnownChart | undefined,
  { path, conditions }: RequiredValue,
): boolean {
  const found = effectiveValue(release, known?.defaults, path);
  if (!found || (found.value ?? "") !== "" || !conditions) return false;
  return conditions.every((condition) => {
    const guard = effectiveValue(release, known?.defaults, condition.path);
    return guard !== undefined && isTruthy(guard.value) === condition.truthy;
  });
}
