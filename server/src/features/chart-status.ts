import type { UnavailableCause } from "../charts/lookup.js";
import type { Release } from "../helm/release.js";
import { append } from "../text/collections.js";

/** Whether a release is checked against its chart. */
export type ChartStatus =
  | { readonly state: "checked"; readonly message: string }
  | { readonly state: "loading"; readonly message: string }
  | { readonly state: "unchecked"; readonly cause: UncheckedCause; readonly message: string };

/** `unknown` is a chart or version that only plan or apply can tell. */
type UncheckedCause = UnavailableCause | "unknown";

export interface ChartCoverage {
  readonly releases: number;
  readonly checked: number;
  /** The largest group first. */
  readonly unchecked: readonly UncheckedGroup[];
}

interface UncheckedGroup {
  readonly cause: UncheckedCause;
  readonly releases: readonly { readonly release: Release; readonly message: string }[];
}

/** Starts loading the chart, where that is still to do. */
export function chartStatus({ chart }: Release): ChartStatus {
  const lookup = chart.load();
  if (!lookup) {
    const what = chart.source ? "version" : "repository or chart";
    return { state: "unchecked", cause: "unknown", message: `The ${what} is known only at plan or apply.` };
  }
  if (lookup.status === "pending") return { state: "loading", message: "Loading the chart." };
  if (lookup.status === "unavailable")
    return { state: "unchecked", cause: lookup.cause, message: lookup.message };
  const { name, version } = lookup.value.metadata;
  const title = chart.hide(`${name} ${version}`.trim());
  return { state: "checked", message: `Checked against ${title}${originOf(chart)}.` };
}

function originOf({ source, version }: Release["chart"]): string {
  if (source?.kind === "local") return ", a local chart";
  return version === undefined && source?.kind !== "archive" ? ", the newest at hand" : "";
}

export function chartCoverage(releases: readonly Release[]): ChartCoverage {
  const groups = new Map<UncheckedCause, { release: Release; message: string }[]>();
  let checked = 0;
  for (const release of releases) {
    const status = chartStatus(release);
    if (status.state === "checked") checked++;
    if (status.state === "unchecked") append(groups, status.cause, { release, message: status.message });
  }
  const unchecked = Array.from(groups, ([cause, group]) => ({ cause, releases: group }));
  return {
    releases: releases.length,
    checked,
    unchecked: unchecked.sort((a, b) => b.releases.length - a.releases.length),
  };
}

/** Undefined when nothing is being downloaded. */
export function downloadsInShort([first, ...others]: readonly string[]): string | undefined {
  return first && `Getting ${first}${others.length > 0 ? ` and ${others.length} more` : ""}`;
}
