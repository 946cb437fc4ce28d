import type { Chart } from "../../charts/chart.js";
import type { Release } from "../../helm/release.js";
import type { ValuesPath } from "../../helm/values/node.js";
import type { Range } from "../../text/source.js";
import type { Cursor } from "../cursor.js";
import { sitesAt } from "./site.js";

/** The key under the cursor, for each release that takes it and whose chart is at hand. */
export function chartKeysAt(
  releases: readonly Release[],
  cursor: Cursor,
): { chart: Chart; path: ValuesPath; range: Range }[] {
  return sitesAt(releases, cursor).flatMap(({ release, site }) => {
    if (site.role !== "key" || site.name === "") return [];
    const lookup = release.chart.load();
    if (lookup?.status !== "ready") return [];
    return [{ chart: lookup.value, path: [...site.parent, site.name], range: site.range }];
  });
}
