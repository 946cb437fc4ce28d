import {
  compareVersions,
  isExactVersion,
  isPrerelease,
  isValidConstraint,
  isVersion,
  pickVersion,
} from "../../charts/version.js";
import { isSensitiveArgument } from "../../helm/release-chart.js";
import type { Release } from "../../helm/release.js";
import { quoteString } from "../../hcl/edit/quote.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { replace, type Edit } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import { defineRule, type Problem, type ProposedFix, type Verdict } from "../rule.js";
import { inEachBranch } from "./branches.js";
import {
  argumentText,
  atArgument,
  isFromRepository,
  isOwnArgument,
  lookupFails,
  quotedFrom,
  rewriteArgument,
  usesPlaceholder,
} from "./chart-arguments.js";

const PROVIDER_3_ERROR = 'Plan will fail with "Planned version is different from configured version"';

/** Makes a range of any version, so the rest need not be known. */
const RANGE_SIGN = /^\s*[~^<>=]|\.[x*]$/;

export const chartVersionInvalid = defineRule({
  id: "chart-version-invalid",
  severity: "error",
  supersedes: ["chart-version-unpinned"],
  docs: {
    what: "Finds a `version` that Helm or provider 3 rejects.",
    why: `Helm has no version \`latest\`. Provider 3 also wants \`version\` to be exactly the chart's own, so a range, a partial version, an empty string, or one that differs from a local chart's fails at plan.

Provider 2 resolves a range, and ignores the version of a local chart. There both are \`info\`, as in a module that leaves the major to its callers. So is a dummy default, such as \`"unused"\`, of a release that is switched off.

A version without quotes is a number, in HCL and in \`yamldecode\`, so \`1.10\` reaches Helm as \`1.1\`. That is a warning on provider 2.`,
    bad: 'version = "~1.2.0"',
    good: 'version = "1.2.3"',
  },

  checkValues: (release) => inEachBranch(release, ["version"], checkVersion),
});

function* checkVersion(release: Release): Generator<Problem> {
  const { source } = release.chart;
  const version = argumentText(release, "version");
  if (!version || usesPlaceholder(release, "version")) return;
  let verdict: Verdict | undefined;
  if (!version.isKnown)
    verdict = RANGE_SIGN.test(version.chars) ? ofRange(release, version.chars) : undefined;
  else if (source?.kind === "local" || source?.kind === "archive")
    verdict = againstOwnVersion(release, version.chars);
  else verdict = ofLostZero(release, version.chars) ?? againstRepository(release, version.chars);
  if (verdict) yield { ...atArgument(release, "version"), ...verdict };
}

function ofLostZero(release: Release, version: string): Verdict | undefined {
  const origin = release.resource.argument("version")?.value.origin;
  const written = origin ? textOf(origin) : "";
  if (!/^\d+\.\d*0$/.test(written) || written === version || Number(written) !== Number(version))
    return undefined;
  const fails = needsExactVersion(release);
  const loss = isSensitiveArgument(release.resource, "version")
    ? "it loses its last zero"
    : `${written} is the number ${version}`;
  const meant = newestMatch(release, written);
  return {
    severity: fails ? "error" : "warning",
    message: `${fails ? PROVIDER_3_ERROR : "Helm looks for another version than this"}: without quotes, ${loss}. Give the exact version, in quotes.`,
    fixes: meant
      ? [{ title: `Use version ${meant}`, safe: false, edits: rewriteVersion(release, meant) }]
      : [],
  };
}

/** Only a release compares the planned version with the configured one. */
function needsExactVersion({ provider, resource }: Release): boolean {
  const { root, isDeployable } = resource.instance;
  // Where nothing shows the major, a module's unseen callers choose it.
  const isGuess =
    provider.basis === "newest" && !isDeployable && root.module.declarations("variable").length > 0;
  return provider.major === 3 && resource.mode === "resource" && !isGuess;
}

function againstRepository(release: Release, version: string): Verdict | undefined {
  const { source } = release.chart;
  if (version !== "" && !isValidConstraint(version)) {
    if (!source && !isFromRepository(release)) return undefined;
    const isDummy = isDefaultWhileOff(release);
    const failure = isDummy
      ? "This fails if the release is switched on with the default version"
      : lookupFails(release);
    const message = `${failure}: ${quotedFrom(release, "version", version)} is not a chart version. Give an exact one.`;
    return { message, severity: isDummy ? "info" : "error", fixes: resolvedFix(release, undefined) };
  }
  // A registry takes a short version as a tag, and a chart can call itself "1.2" or "1.2-rc.1".
  const isOwnName =
    isVersion(version) &&
    (source?.kind === "oci" || isPrerelease(version) || newestMatch(release, version) === version);
  return isExactVersion(version) || isOwnName ? undefined : ofRange(release, version);
}

/** Whoever switches such a release on can be expected to give it a version as well. */
function isDefaultWhileOff({ resource }: Release): boolean {
  const version = resource.argument("version")?.value;
  return resource.presence === "off" && !!version && hasMark({ marks: deepMarks(version) }, Mark.assumed);
}

function ofRange(release: Release, version: string): Verdict | undefined {
  const fixes = resolvedFix(release, version || undefined);
  if (needsExactVersion(release)) {
    return {
      message: `${PROVIDER_3_ERROR}: provider 3 takes only an exact version, not ${version ? quotedFrom(release, "version", version) : "an empty one"}.`,
      fixes,
    };
  }
  if (version === "") return undefined;
  return {
    severity: "info",
    message: `Each new install gets the newest match of ${quotedFrom(release, "version", version)} that day, and provider 3 rejects a range. Give an exact version.`,
    fixes,
  };
}

function againstOwnVersion(release: Release, version: string): Verdict | undefined {
  const lookup = release.chart.load();
  const own = lookup?.status === "ready" ? lookup.value.metadata.version : "";
  const isShadow = release.chart.source?.kind === "local" && release.chart.source.shadows;
  if (!own || isShadow) return undefined;
  const isSameVersion = own === version || (isExactVersion(version) && compareVersions(own, version) === 0);
  if (isSameVersion) return undefined;
  const fixes = [
    {
      title: `Use version ${own}`,
      safe: isOwnArgument(release, "version"),
      edits: rewriteVersion(release, own),
    },
  ];
  if (needsExactVersion(release))
    return {
      message: `${PROVIDER_3_ERROR}: the chart's own version is ${own}. Use that, or remove version.`,
      fixes,
    };
  if (version === "") return undefined;
  return {
    severity: "info",
    message: `This version has no effect, and provider 3 rejects it: the chart's own is ${own}. Use that, or remove version.`,
    fixes,
  };
}

function newestMatch({ chart }: Release, constraint: string | undefined): string | undefined {
  const lookup = chart.versions();
  return lookup?.status === "ready" ? pickVersion(lookup.value.entries, constraint)?.version : undefined;
}

function resolvedFix(release: Release, constraint: string | undefined): ProposedFix[] {
  const version = newestMatch(release, constraint);
  if (!version) return [];
  const title = `Pin the newest ${constraint ? "match" : "version"}, ${version} (may upgrade a running release)`;
  return [{ title, safe: false, edits: rewriteVersion(release, version) }];
}

function rewriteVersion(release: Release, version: string): Edit[] | undefined {
  const origin = release.resource.argument("version")?.value.origin;
  const isNumber = origin?.node?.kind === "literal";
  return isNumber ? [replace(origin, quoteString(version))] : rewriteArgument(release, "version", version);
}
