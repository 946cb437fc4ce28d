import { compareVersions, isExactVersion, isVersion } from "../../charts/version.js";
import { removeItem } from "../../hcl/edit/body.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { literalString, traversalNames } from "../../hcl/query.js";
import type { Release } from "../../helm/release.js";
import { knownString } from "../../terraform/values/inspect.js";
import { replace } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import type { Repair } from "./repair.js";

/** Why provider 3 would refuse to plan with a `version` that provider 2 took. */
export function whyVersionFails({ resource, chart }: Release): string | undefined {
  const version = knownString(resource.argument("version")?.value);
  if (resource.mode !== "resource" || version === undefined) return undefined;
  if (version === "") return "version is empty. Use null, or an exact version.";
  if (chart.source?.kind !== "local") {
    // A registry takes a short version as a tag.
    const isExact = isExactVersion(version) || (chart.source?.kind === "oci" && isVersion(version));
    return isExact ? undefined : "version is not exact. Give the one that `helm list` shows.";
  }
  const lookup = chart.load();
  const own = lookup?.status === "ready" ? lookup.value.metadata.version : version;
  const agrees = own === version || (isExactVersion(version) && compareVersions(own, version) === 0);
  return agrees ? undefined : `version is not the local chart's own. Use ${own}, or remove it.`;
}

/** Provider 2 took an empty version for none, and ignored that of a local chart. */
export function repairVersion(release: Release): Repair | undefined {
  const argument = release.resource.argument("version");
  if (!argument || isJsonFile(argument.site.file) || !whyVersionFails(release)) return undefined;
  const { site, attribute, value } = argument;
  const { source } = release.chart;
  const hasFixedChart =
    source?.kind === "local" &&
    !source.shadows &&
    !release.resource.argument("repository") &&
    isOneChart(release);
  if (literalString(attribute.value) === "" || hasFixedChart) {
    const description = "version is removed: provider 2 ignored it, and provider 3 rejects it.";
    return { edits: removeItem(site.file, attribute), description };
  }
  if (knownString(value) !== "" || traversalNames(attribute.value).length === 0) return undefined;
  return {
    edits: [replace(site, `${textOf(site)} == "" ? null : ${textOf(site)}`)],
    description: "An empty version becomes null, since provider 3 rejects it.",
  };
}

/** Whether no variable can make the chart a remote one, whose version would count. */
function isOneChart({ resource }: Release): boolean {
  const written = resource.argument("chart")?.attribute.value;
  return (
    written?.kind === "template" &&
    written.parts.every(
      (part) =>
        part.kind === "text" ||
        (part.kind === "interpolation" && traversalNames(part.expression)[0] === "path"),
    )
  );
}
