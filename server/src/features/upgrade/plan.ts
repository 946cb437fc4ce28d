import { compareVersions, isVersion } from "../../charts/version.js";
import { UserError } from "../../engine/user-error.js";
import { isAtLeast } from "../../rules/rule.js";
import { quoted } from "../../rules/wording.js";
import { didYouMean } from "../../text/nearest.js";
import { type Impact, impactOf } from "./impact.js";
import { doubtOf } from "./inventory.js";
import { askedVersion, type ChartUse, currentVersion, type ReleaseUse, shownNames } from "./uses.js";

/** What moving the releases of one chart to a version would change. */
export interface UpgradePlan {
  readonly chart: string;
  readonly impacts: readonly Impact[];
  /** They have the version already. */
  readonly upToDate: readonly ChartUse[];
  /** The version cannot be had from their repository. */
  readonly unavailable: readonly Declined[];
}

export interface Declined {
  readonly use: ReleaseUse;
  /** Whole sentences. */
  readonly reason: string;
}

/** Without `wanted`, each release goes to the newest stable version of its repository. */
export function planUpgrade(
  all: readonly ChartUse[],
  chart: string,
  wanted: string | undefined,
): UpgradePlan {
  if (wanted !== undefined && !isVersion(wanted))
    throw new UserError(`${quoted(wanted)} is not a version. Give an exact one, such as 1.2.3.`);
  const uses = all.filter((use) => use.chart === chart);
  if (uses.length === 0) {
    const advice = didYouMean(chart, [...new Set(all.map((use) => shownNames(use).chart))]);
    throw new UserError(`No release here takes a chart ${quoted(chart)} from a repository.${advice}`);
  }
  const [impacts, upToDate, unavailable]: [Impact[], ChartUse[], Declined[]] = [[], [], []];
  for (const use of uses) {
    const to = listedVersion(use, wanted);
    const impact = to === undefined || hasAlready(use, to, wanted) ? undefined : impactOf(use, to);
    if (impact) impacts.push(impact);
    else if (to === undefined) unavailable.push({ use, reason: whyNotListed(use, wanted) });
    else if (hasAlready(use, to, wanted)) upToDate.push(use);
    else unavailable.push({ use, reason: whyNotLoaded(use, to) });
  }
  return { chart, impacts, upToDate, unavailable };
}

/** Call it once all chart data has arrived. */
export function requireAvailable({ impacts, upToDate, unavailable }: UpgradePlan): void {
  if (impacts.length + upToDate.length === 0)
    throw new UserError([...new Set(unavailable.map(({ reason }) => reason))].join("\n"));
}

export function breaksValues({ breakages }: Impact): boolean {
  return breakages.some(({ severity }) => isAtLeast(severity, "warning"));
}

/** As the repository spells it. */
function listedVersion({ release }: ChartUse, wanted: string | undefined): string | undefined {
  const lookup = release.chart.versions();
  if (lookup?.status !== "ready") return undefined;
  const { entries, newestStable } = lookup.value;
  if (wanted === undefined) return newestStable;
  const versions = entries.map(({ version }) => version);
  return [wanted, `v${wanted}`, wanted.replace(/^v/, "")].find((spelling) => versions.includes(spelling));
}

/** Naming a version pins it, even where a constraint happens to give that one today. */
function hasAlready({ release }: ChartUse, to: string, wanted: string | undefined): boolean {
  const current = currentVersion(release);
  if (wanted === undefined) return current !== undefined && compareVersions(current, to) >= 0;
  return current === to && isVersion(askedVersion(release) ?? "");
}

function whyNotListed(use: ChartUse, wanted: string | undefined): string {
  const { release } = use;
  const { chart, repository } = shownNames(use);
  const lookup = release.chart.versions();
  const newest = lookup?.status === "ready" ? lookup.value.newestStable : undefined;
  const doubt = doubtOf(release);
  const subject = `${wanted === undefined ? "stable version" : `version ${wanted}`} of ${quoted(chart)}`;
  return [
    doubt ? `No ${subject} is known at ${repository}. ${doubt}` : `There is no ${subject} at ${repository}.`,
    ...(newest ? [`The newest is ${newest}.`] : []),
  ].join(" ");
}

function whyNotLoaded(use: ChartUse, to: string): string {
  const lookup = use.release.chart.atVersion(to).load();
  const cause = lookup?.status === "unavailable" ? lookup.message : "It has not arrived yet.";
  return `${quoted(shownNames(use).chart)} ${to} cannot be loaded. ${cause}`;
}
