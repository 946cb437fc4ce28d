import type { RequiredValue } from "../../charts/analysis/reads.js";
import { isExactVersion, satisfies } from "../../charts/version.js";
import type { Release } from "../../helm/release.js";
import { isSensitiveArgument } from "../../helm/release-chart.js";
import { wellKnownChart } from "../../knowledge/well-known-charts.js";
import { defineRule } from "../rule.js";
import { quotedPath } from "../values/documents.js";
import { quoted } from "../wording.js";
import { effectiveValue, isTruthy } from "./effective-values.js";
import { withLocalChart } from "./example-chart.js";
import { forVersionAtHand, type KnownChart, knownChartOf } from "./known-chart.js";
import { unlessGivenLater } from "./unseen-values.js";

const CHART = {
  "templates/settings.yaml": 'cluster: {{ required "Name the cluster" .Values.clusterName }}\n',
};

export const chartValueRequired = defineRule({
  id: "chart-value-required",
  severity: "error",
  docs: {
    what: "Finds releases that lack a value without which the chart refuses to render.",
    why: `A template's \`required\` stops the apply when its value is missing or empty. It is reported where the conditions around it are sure to hold, and where nothing that is known only at plan or apply could bring the value. It is \`info\` where the release takes further values from an empty variable of the root module, which its users fill.

A few widely used charts, such as the AWS load balancer controller, are checked even when their files are not at hand.`,
    bad: withLocalChart(CHART, "wait = true"),
    good: withLocalChart(CHART, 'set = [{ name = "clusterName", value = "prod" }]'),
  },

  *checkValues(release) {
    if (release.error) return;
    const known = knownChartOf(release);
    const missing = [...wellKnownValues(release, known), ...(known?.reads.required ?? [])].filter((value) =>
      isMissing(release, known, value),
    );
    const version = isSensitiveArgument(release.resource, "version") ? undefined : pinnedVersion(release);
    const label = known?.label ?? [release.chart.name, version].filter(Boolean).join(" ");
    for (const [key, { message }] of new Map(missing.map((value) => [quotedPath(value.path), value]))) {
      const problem = unlessGivenLater(release, {
        at: release.header,
        message: `Apply will fail${message ? ` with ${quoted(message)}` : ""}: ${label} requires ${key}. Set it.`,
      });
      const holdsForAll = listedFor(release).some(
        ({ path, versions }) => !versions && quotedPath(path) === key,
      );
      yield known && !holdsForAll ? forVersionAtHand(known, problem) : problem;
    }
  },
});

function wellKnownValues(release: Release, known: KnownChart | undefined): RequiredValue[] {
  const version = known?.chart.metadata.version ?? pinnedVersion(release);
  return listedFor(release)
    .filter(({ versions }) => !versions || (version !== undefined && satisfies(version, versions)))
    .map(({ path }) => ({ path, conditions: [] }));
}

function listedFor({ chart }: Release) {
  return (chart.source?.kind !== "local" && wellKnownChart(chart.name)?.requiredValues) || [];
}

function pinnedVersion({ chart: { version } }: Release): string | undefined {
  return version !== undefined && isExactVersion(version) ? version : undefined;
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
