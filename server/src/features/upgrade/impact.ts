import { compareVersions } from "../../charts/version.js";
import type { Release } from "../../helm/release.js";
import { nodeAt } from "../../helm/values/tree.js";
import { recordsFor, type Rename, renamesIn } from "../../knowledge/retired-charts.js";
import { knownChartOf } from "../../rules/chart-values/known-chart.js";
import { type Breakage, newBreakages } from "./breakages.js";
import { changedDefaults, type DefaultChange } from "./defaults.js";
import { type DoubtfulKey, doubtfulKeys } from "./doubtful-keys.js";
import { type ChartUse, currentVersion } from "./uses.js";

/** What another version of its chart would change for one release. */
export interface Impact {
  readonly use: ChartUse;
  readonly to: string;
  /** Without today's chart, `breakages` can hold faults that exist already, and no defaults are compared. */
  readonly knowsCurrent: boolean;
  readonly appVersions: { readonly from: string | undefined; readonly to: string | undefined };
  readonly breakages: readonly Breakage[];
  readonly doubtfulKeys: readonly DoubtfulKey[];
  readonly renames: readonly Rename[];
  readonly defaults: readonly DefaultChange[];
}

/** Undefined where the chart of that version is not at hand. */
export function impactOf(use: ChartUse, to: string): Impact | undefined {
  const { release, context } = use;
  const from = currentVersion(release);
  const after = atVersion(release, to);
  const before = from === undefined ? undefined : atVersion(release, from);
  const [current, target] = [before && knownChartOf(before), knownChartOf(after)];
  if (!target) return undefined;
  const breakages = newBreakages(current && before, after, context);
  return {
    use,
    to,
    knowsCurrent: current !== undefined,
    appVersions: { from: current?.chart.metadata.appVersion, to: target.chart.metadata.appVersion },
    breakages,
    doubtfulKeys: (current ? doubtfulKeys(release, current, target) : []).filter(
      (key) => !breakages.some(({ at }) => at.file === key.at.file && at.start === key.at.start),
    ),
    renames: renamesBetween(use, from, to),
    defaults: current ? changedDefaults(release, current.defaults, target.defaults) : [],
  };
}

function atVersion(release: Release, version: string): Release {
  return { ...release, chart: release.chart.atVersion(version) };
}

/** The recorded renames of keys that the release sets. */
function renamesBetween(
  { release, repository, chart }: ChartUse,
  from: string | undefined,
  to: string,
): Rename[] {
  const isCrossed = (version: string): boolean =>
    compareVersions(version, to) <= 0 && (from === undefined || compareVersions(from, version) < 0);
  const records = recordsFor(repository, chart).filter(
    ({ from_version }) => from_version && isCrossed(from_version),
  );
  return renamesIn(records).filter((rename) => nodeAt(release.values, rename.from.split(".")));
}
