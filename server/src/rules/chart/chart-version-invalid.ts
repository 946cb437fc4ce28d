import {
  compareVersions,
  isExactVersion,
  isValidConstraint,
  isVersion,
  pickVersion,
} from "../../charts/version.js";
import type { Release } from "../../helm/release.js";
import { defineRule, type ProposedFix, type Verdict } from "../rule.js";
import { quoted } from "../wording.js";
import {
  argumentText,
  atArgument,
  lookupFails,
  rewriteArgument,
  usesPlaceholder,
} from "./chart-arguments.js";

const PROVIDER_3_ERROR = 'Plan will fail with "Planned version is different from configured version"';

export const chartVersionInvalid = defineRule({
  id: "chart-version-invalid",
  severity: "error",
  supersedes: ["chart-version-unpinned"],
  docs: {
    what: "Finds a `version` that Helm or provider 3 rejects.",
    why: `Helm has no version \`latest\`. Provider 3 also wants \`version\` to be exactly the chart's own, so a range, a partial version, an empty string, or one that differs from a local chart's fails at plan.

Provider 2 resolves a range, and ignores the version of a local chart. There both are \`info\`.`,
    bad: 'version = "~1.2.0"',
    good: 'version = "1.2.3"',
  },

  *checkValues(release) {
    const { source } = release.chart;
    const written = argumentText(release, "version");
    if (!written?.isKnown || usesPlaceholder(release, "version")) return;
    const isFixed = source?.kind === "local" || source?.kind === "archive";
    const verdict = isFixed
      ? againstOwnVersion(release, written.chars)
      : againstRepository(release, written.chars);
    if (verdict) yield { ...atArgument(release, "version"), ...verdict };
  },
});

/** Only a release compares the planned version with the configured one. */
function needsExactVersion({ provider, resource }: Release): boolean {
  return provider.major === 3 && resource.mode === "resource";
}

function againstRepository(release: Release, version: string): Verdict | undefined {
  const { source } = release.chart;
  if (version !== "" && !isValidConstraint(version)) {
    if (!source) return undefined;
    const message = `${lookupFails(release)}: ${quoted(version)} is not a chart version. Give an exact one.`;
    return { message, fixes: resolvedFix(release, undefined) };
  }
  // A registry takes a short version as a tag, and a chart can call itself "1.2".
  const isOwnName =
    isVersion(version) && (source?.kind === "oci" || newestMatch(release, version) === version);
  if (isExactVersion(version) || isOwnName) return undefined;
  const fixes = resolvedFix(release, version || undefined);
  if (needsExactVersion(release)) {
    return {
      message: `${PROVIDER_3_ERROR}: provider 3 takes only an exact version, not ${version ? quoted(version) : "an empty one"}.`,
      fixes,
    };
  }
  if (version === "") return undefined;
  return {
    severity: "info",
    message: `Each new install gets the newest match of ${quoted(version)} that day, and provider 3 rejects a range. Give an exact version.`,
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
    { title: `Use version ${own}`, safe: true, edits: rewriteArgument(release, "version", own) },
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
  return [{ title, safe: false, edits: rewriteArgument(release, "version", version) }];
}
