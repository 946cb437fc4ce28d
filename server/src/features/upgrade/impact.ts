import { compareVersions } from "../../charts/version.js";
import type { Release } from "../../helm/release.js";
import { nodeAt } from "../../helm/values/tree.js";
import { recordsFor } from "../../knowledge/retired-charts.js";
import { knownChartOf } from "../../rules/chart-values/known-chart.js";
import { type Breakage, newBreakages } from "./breakages.js";
import { changedDefaults, type DefaultChange } from "./defaults.js";
import { type ChartUse, currentVersion } from "./uses.js";

/** What another version of its chart would change for one release. */
export interface Impact {
  readonly use: ChartUse;
  readonly to: string;
  /** Without today's chart, `breakages` can hold faults that exist already, and no defaults are compared. */
  readonly knowsCurrent: boolean;
  readonly appVersions: { readonly from: string | undefined; readonly to: string | undefined };
  readonly breakages: readonly Breakage[];
  readonly renames: readonly Rename[];
  readonly defaults: readonly DefaultChange[];
}

export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** Undefined where the chart of that version is not at hand. */
export function impactOf(use: ChartUse, to: string): Impact | undefined {
  const { release, context } = use;
  const from = currentVersion(release);
  const after = atVersion(release, to);
  const before = from === undefined ? undefined : atVersion(release, from);
  const [current, target] = [before && knownChartOf(before), knownChartOf(after)];
  if (!target) return undefined;
  return {
    use,
    to,
    knowsCurrent: current !== undefined,
    appVersions: { from: current?.chart.metadata.appVersion, to: target.chart.metadata.appVersion },
    breakages: newBreakages(current && before, after, context),
    renames: renamesBetween(use, from, to),
    defaults: current ? changedDefaults(release, current.defaults, target.defaults) : [],
  };
}

function atVersion(release: Release, version: string): Release {
  return { ...release, chart: release.chart.atVersion(version) };
}

/** The recorded renames of keys that the release sets. A key that moved twice is followed to its last place. */
function renamesBetween(
  { release, repository, chart }: ChartUse,
  from: string | undefined,
  to: string,
): Rename[] {
  const isCrossed = (version: string): boolean =>
    compareVersions(version, to) <= 0 && (from === undefined || compareVersions(from, version) < 0);
  const steps = recordsFor(repository, chart)
    .filter(({ from_version }) => from_version !== undefined && isCrossed(from_version))
    .toSorted((a, b) => compareVersions(a.from_version ?? "", b.from_version ?? ""))
    .flatMap(({ values_renamed }) => Object.entries(values_renamed ?? {}))
    .flatMap(([old, current]) => (current ? [{ from: old, to: current }] : []));
  const moved = (key: string, step: Rename): string =>
    `${key}.`.startsWith(`${step.from}.`) ? step.to + key.slice(step.from.length) : key;
  return steps.flatMap((step, index) =>
    nodeAt(release.values, step.from.split("."))
      ? { from: step.from, to: steps.slice(index + 1).reduce(moved, step.to) }
      : [],
  );
}
