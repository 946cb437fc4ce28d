import type { Release } from "../../helm/release.js";
import type { UnreadModule } from "../unread-modules.js";
import type { Declined } from "./plan.js";
import { isChartUse, type ReleaseUse } from "./uses.js";

/** What installs a chart, or may, and has no list of versions for an upgrade to look at. */
export interface LeftOut {
  readonly releases: readonly Declined[];
  readonly modules: readonly UnreadModule[];
}

/** With a chart's name, only those that can be of that chart. */
export function releasesLeftOut(uses: readonly ReleaseUse[], chart: string | undefined): Declined[] {
  return uses
    .filter((use) => !isChartUse(use) && (chart === undefined || mayInstall(use.release, chart)))
    .map((use) => ({ use, reason: whyLeftOut(use.release) }));
}

/** An archive has the version in its name too. */
function mayInstall({ chart: { name } }: Release, chart: string): boolean {
  return (
    name === undefined ||
    name === chart ||
    (name.startsWith(chart) && /^-v?\d/.test(name.slice(chart.length)))
  );
}

function whyLeftOut({ chart: { source } }: Release): string {
  if (!source)
    return "The chart or repository is known only at plan or apply. If a variable gives it, use --var-file.";
  if (source.kind === "local") return "The chart is a local one, which has no other versions.";
  if (source.kind === "archive")
    return "The chart is the URL of one archive. Name its repository to see other versions.";
  return "With the variables at hand, its arguments do not name a chart.";
}
