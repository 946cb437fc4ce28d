import { type ChartReads, readsOf } from "../../charts/analysis/reads.js";
import type { Chart } from "../../charts/chart.js";
import { type ChartDefaults, defaultsOf } from "../../charts/defaults.js";
import { isExactVersion } from "../../charts/version.js";
import { isSensitiveArgument } from "../../helm/release-chart.js";
import type { Release } from "../../helm/release.js";
import type { Problem } from "../rule.js";

/** The chart that is at hand for a release. */
export interface KnownChart {
  readonly chart: Chart;
  readonly reads: ChartReads;
  readonly defaults: ChartDefaults;
  /** Its name and version, for messages. */
  readonly label: string;
  /** Whether the release can get no other version than this. */
  readonly isPinned: boolean;
}

const knownByRelease = new WeakMap<Release, KnownChart>();

export function knownChartOf(release: Release): KnownChart | undefined {
  const lookup = release.chart.load();
  if (lookup?.status !== "ready") return undefined;
  const last = knownByRelease.get(release);
  const known = last?.chart === lookup.value ? last : describe(release, lookup.value);
  knownByRelease.set(release, known);
  return known;
}

function describe(release: Release, chart: Chart): KnownChart {
  const { source, version } = release.chart;
  const { name, version: loaded } = chart.metadata;
  const isListed = source !== undefined && "chart" in source;
  const isTagged = source?.kind === "oci" && (source.tag ?? source.digest) !== undefined;
  return {
    chart,
    get reads() {
      return readsOf(chart);
    },
    get defaults() {
      return defaultsOf(chart);
    },
    label:
      source?.kind === "local" || isSensitiveArgument(release.resource, "version")
        ? `the chart ${name}`
        : `${name} ${loaded}`,
    isPinned:
      !isListed || isTagged || (version !== undefined && (version === loaded || isExactVersion(version))),
  };
}

/** Runs a check where the chart is at hand. */
export function checkAgainstChart(
  release: Release,
  check: (known: KnownChart) => Iterable<Problem>,
): Problem[] {
  const known = knownChartOf(release);
  return known ? Array.from(check(known), (problem) => forVersionAtHand(known, problem)) : [];
}

/** A new release of a chart must not fail the build of code that does not pin it. */
export function forVersionAtHand(known: KnownChart, problem: Problem): Problem {
  if (known.isPinned) return problem;
  return {
    ...problem,
    severity: problem.severity === "hint" ? "hint" : "info",
    message: `${problem.message} The version is not pinned, so this holds for ${known.chart.metadata.version}, the newest at hand.`,
  };
}
