import { compareVersions, isVersion, pickVersion } from "../charts/version.js";
import { type HelmModule, releasesIn } from "../helm/module.js";
import type { Release } from "../helm/release.js";
import type { SourceFile } from "../text/source.js";

export interface InlayHint {
  readonly offset: number;
  readonly label: string;
}

/** After each `version` in the file that leaves out a newer stable version of its chart. */
export function inlayHints(modules: readonly HelmModule[], file: SourceFile): InlayHint[] {
  const newerByOffset = new Map<number, Map<string, string>>();
  for (const release of releasesIn(modules)) {
    const site = release.resource.argument("version")?.site;
    const newer = site?.file === file ? newerVersion(release) : undefined;
    if (!site || !newer) continue;
    const newerByChart = newerByOffset.get(site.end) ?? new Map<string, string>();
    newerByOffset.set(site.end, newerByChart.set(release.chart.name ?? "", newer));
  }
  // With `for_each`, one `version` can serve several charts.
  return Array.from(newerByOffset, ([offset, newer]) => ({
    offset,
    label: `${newer.size > 1 ? `newer versions of ${newer.size} charts` : [...newer.values()].join()} available`,
  }));
}

function newerVersion({ chart }: Release): string | undefined {
  const { version } = chart;
  const lookup = version === undefined ? undefined : chart.versions();
  if (version === undefined || lookup?.status !== "ready") return undefined;
  const { entries, newestStable } = lookup.value;
  const current = pickVersion(entries, version)?.version ?? version;
  return newestStable && isVersion(current) && compareVersions(current, newestStable) < 0
    ? newestStable
    : undefined;
}
