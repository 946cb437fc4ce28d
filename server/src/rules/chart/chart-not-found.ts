import type { ChartVersions } from "../../charts/request.js";
import {
  compareVersions,
  isExactVersion,
  isPrerelease,
  isValidConstraint,
  pickVersion,
} from "../../charts/version.js";
import { isSensitiveArgument } from "../../helm/release-chart.js";
import type { Release } from "../../helm/release.js";
import { nearest } from "../../text/nearest.js";
import { defineRule, type Problem } from "../rule.js";
import { quoted } from "../wording.js";
import {
  atArgument,
  lookupFails,
  quotedFrom,
  repositoryOf,
  rewriteArgument,
  shownUrl,
  usesPlaceholder,
} from "./chart-arguments.js";

const INDEX =
  "apiVersion: v1\nentries:\n  app:\n    - { name: app, version: 1.2.3, appVersion: 8.0.1, urls: [app-1.2.3.tgz] }\n";
const MIRROR = {
  ".tfhelm.yaml": "mirrors:\n  https://charts.example.com: ./mirror\n",
  "mirror/index.yaml": INDEX,
};

export const chartNotFound = defineRule({
  id: "chart-not-found",
  severity: "error",
  supersedes: ["chart-version-unpinned"],
  docs: {
    what: "Finds a chart or version that the repository does not have.",
    why: `The run fails with "not found in … repository". A common cause is the application's version in place of the chart's, and then the fix names the chart that ships it.

Only a fresh, whole list proves absence. Nothing is reported from a stale cache, from Helm's cache, or from a mirror without an \`index.yaml\`.`,
    bad: { "main.tf": 'version = "8.0.1"', ...MIRROR },
    good: { "main.tf": 'version = "1.2.3"', ...MIRROR },
  },

  *checkValues(release) {
    const { name, version, source } = release.chart;
    const lookup = repositoryOf(release) ? release.chart.versions() : undefined;
    if (lookup?.status !== "ready" || !lookup.value.complete || !name) return;
    if (usesPlaceholder(release, "repository", "chart", "version")) return;
    if (lookup.value.entries.length > 0) {
      if (version && isValidConstraint(version) && !pickVersion(lookup.value.entries, version))
        yield missingVersion(release, version, lookup.value);
      return;
    }
    // A registry lists only tags that are strict versions, so an empty list proves nothing there.
    if (source?.kind !== "oci") yield missingChart(release, name, lookup.value);
  },
});

function missingChart(release: Release, name: string, { otherCharts }: ChartVersions): Problem {
  const at = atArgument(release, "chart");
  const repository = isSensitiveArgument(release.resource, "repository")
    ? "the repository"
    : shownUrl(repositoryOf(release) ?? "");
  const message = `${lookupFails(release)}: ${repository} has no chart ${quotedFrom(release, "chart", name)}.`;
  const meant =
    nearest(name, otherCharts) ?? otherCharts.find((other) => sortedWords(other) === sortedWords(name));
  if (!meant) return { ...at, message };
  const edits = rewriteArgument(release, "chart", meant);
  return {
    ...at,
    message: `${message} Did you mean ${quoted(meant)}?`,
    fixes: [{ title: `Change chart to ${quoted(meant)}`, safe: false, edits }],
  };
}

function missingVersion(release: Release, version: string, { entries }: ChartVersions): Problem {
  const bare = (text: string | undefined): string | undefined => text?.replace(/^v/, "");
  const shipsIt = entries.find(({ appVersion }) => bare(appVersion) === bare(version));
  const stable = entries.filter((entry) => !isPrerelease(entry.version));
  const below = isExactVersion(version)
    ? stable.find((entry) => compareVersions(entry.version, version) < 0)
    : undefined;
  const suggested = (shipsIt ?? below ?? stable[0])?.version;
  const at = atArgument(release, "version");
  const message = `${lookupFails(release)}: ${quotedFrom(release, "chart", release.chart.name ?? "")} has no version ${quotedFrom(release, "version", version)}.`;
  if (!suggested) return { ...at, message };
  const advice = shipsIt
    ? `That is the application's version, and chart ${suggested} ships it.`
    : `The nearest is ${suggested}.`;
  const edits = rewriteArgument(release, "version", suggested);
  return {
    ...at,
    message: `${message} ${advice}`,
    fixes: [{ title: `Use version ${suggested}`, safe: false, preferred: !!shipsIt, edits }],
  };
}

/** `nginx-ingress` and `ingress-nginx` are far apart by letters. */
function sortedWords(name: string): string {
  return name.split("-").sort().join("-");
}
