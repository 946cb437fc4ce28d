import type { Host } from "../host/host.js";
import type { Chart } from "./chart.js";
import type { DiskCache } from "./disk-cache.js";
import type { ChartLoader } from "./format/loader.js";
import type { HelmHome } from "./helm-home.js";
import { ChartError } from "./lookup.js";
import type { RecentLoads } from "./recent-loads.js";
import type { Fetch } from "./remote/http.js";
import type { ChartCredentials, ChartVersion, ChartVersions } from "./request.js";
import { isValidConstraint, pickVersion } from "./version.js";

/** The versions of one chart in one place. Both methods reject with a `ChartError`. */
export interface Catalog {
  versions(): Promise<ChartVersions>;
  /** No constraint means the newest stable version. */
  chart(constraint: string | undefined): Promise<Chart>;
}

/** What a catalog works with, for one request. */
export interface CatalogContext {
  readonly host: Host;
  readonly cache: DiskCache;
  readonly loader: ChartLoader;
  readonly recent: RecentLoads;
  readonly helm: HelmHome;
  readonly credentials: ChartCredentials;
  /** When false, `fetch` refuses everything. */
  readonly online: boolean;
  readonly fetch: Fetch;
  /** Asks for a reload when something at or under the path changes. */
  watch(path: string): void;
}

/** `entries` are newest first. */
export function describeVersions(
  entries: readonly ChartVersion[],
  list: Pick<ChartVersions, "complete" | "origin" | "otherCharts">,
): ChartVersions {
  return {
    entries: entries.map(({ version, appVersion, deprecated }) => ({
      version,
      ...(appVersion && { appVersion }),
      ...(deprecated && { deprecated }),
    })),
    newestStable: pickVersion(entries, undefined)?.version,
    ...list,
  };
}

/** `place` names the list in the error. */
export function requireVersion<Entry extends ChartVersion>(
  entries: readonly Entry[],
  constraint: string | undefined,
  { chart, place }: { readonly chart: string; readonly place: string },
): Entry {
  const entry = pickVersion(entries, constraint);
  if (entry) return entry;
  if (constraint !== undefined && !isValidConstraint(constraint)) {
    throw new ChartError("malformed", `"${constraint}" is neither a version nor a constraint.`);
  }
  if (entries.length === 0) throw new ChartError("not-listed", `There is no chart "${chart}" in ${place}.`);
  const wanted = constraint === undefined ? "stable version" : `version "${constraint}"`;
  throw new ChartError("not-listed", `There is no ${wanted} of "${chart}" in ${place}.`);
}
