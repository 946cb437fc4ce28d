import { compareVersions } from "../../charts/version.js";
import { chartRetired } from "../../rules/chart/chart-retired.js";
import { groupBy } from "../../text/collections.js";
import { type Impact, impactOf } from "./impact.js";
import { type ChartUse, currentVersion, shownNames, versionLabel } from "./uses.js";

/** One chart of one repository, as the tree uses it. */
export interface ChartInUse {
  readonly chart: string;
  readonly repository: string;
  /** The newest stable version that is listed. */
  readonly newest: string | undefined;
  /** Why `newest` is unknown, or may not be the repository's newest. */
  readonly doubt: string | undefined;
  readonly retirement: string | undefined;
  /** Oldest first. */
  readonly versions: readonly VersionInUse[];
}

export interface VersionInUse {
  readonly label: string;
  readonly uses: readonly ChartUse[];
  /** Undefined where one of the two versions is unknown. */
  readonly isBehind: boolean | undefined;
  /** Of the upgrade to the newest version. Empty where that chart is not at hand. */
  readonly impacts: readonly Impact[];
}

export function inventoryOf(uses: readonly ChartUse[]): ChartInUse[] {
  return groupBy(uses, ({ chart, repository }) => `${chart}\0${repository}`)
    .map(chartInUse)
    .toSorted((a, b) => a.chart.localeCompare(b.chart) || a.repository.localeCompare(b.repository));
}

function chartInUse(uses: readonly [ChartUse, ...ChartUse[]]): ChartInUse {
  // Modules can differ in their mirrors and logins.
  const sample = uses.find((use) => use.release.chart.versions()?.status === "ready") ?? uses[0];
  const { release, context } = sample;
  const lookup = release.chart.versions();
  const newest = lookup?.status === "ready" ? lookup.value.newestStable : undefined;
  const [retirement] = chartRetired.checkValues?.(release, context) ?? [];
  const versions = groupBy(uses, (use) => versionLabel(use.release))
    .map((group) => ({ group, current: currentVersion(group[0].release) }))
    .toSorted((a, b) => compareVersions(a.current ?? "", b.current ?? ""))
    .map(({ group, current }) => {
      const isBehind = current && newest ? compareVersions(current, newest) < 0 : undefined;
      const impacts = newest && isBehind ? group.flatMap((use) => impactOf(use, newest) ?? []) : [];
      return { label: versionLabel(group[0].release), uses: group, isBehind, impacts };
    });
  return {
    ...shownNames(sample),
    newest,
    doubt: doubtOf(release),
    retirement: retirement && release.chart.hide(retirement.message),
    versions,
  };
}

export function doubtOf({ chart }: ChartUse["release"]): string | undefined {
  const lookup = chart.versions();
  if (lookup?.status === "unavailable") return lookup.message;
  if (lookup?.status !== "ready") return "The list of versions has not arrived yet.";
  const { complete, origin, entries, newestStable } = lookup.value;
  const place = origin === "mirror" ? "mirror" : origin === "repository" ? "repository" : "cached list";
  if (entries.length === 0) return `The ${place} has no such chart.`;
  if (!newestStable) return `The ${place} has only prereleases.`;
  return complete ? undefined : `The ${place} may lack some versions.`;
}
