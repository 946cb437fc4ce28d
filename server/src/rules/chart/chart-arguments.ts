import { ownershipOf } from "../../helm/edit/ownership.js";
import type { Release } from "../../helm/release.js";
import { argumentText, type ChartArgument, isSensitiveArgument } from "../../helm/release-chart.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { hasMark, Mark, MASK } from "../../terraform/values/marks.js";
import { HOLE } from "../../terraform/values/text.js";
import { sharedEnds } from "../../text/collections.js";
import type { Edit } from "../../text/edit.js";
import type { Problem } from "../rule.js";
import { quoted } from "../wording.js";

export { argumentText, type ChartArgument };

/** Whether the chart comes from a repository by its name and version, also where parts of the name are unknown. */
export function isFromRepository(release: Release): boolean {
  const { source } = release.chart;
  const [repository = "", chart = ""] = (["repository", "chart"] as const).map(
    (name) => argumentText(release, name)?.chars,
  );
  if (source?.kind === "oci") return !source.tag && !source.digest;
  // Without a repository, "charts/app" may be a folder that only the real root module has.
  if (source?.kind === "alias") return repository !== "" || !source.alias.includes("chart");
  if (source) return source.kind === "repository";
  if (/^https?:\/\//.test(repository)) return true;
  // An unknown name may hold a tag, or be a whole path.
  const name = chart.startsWith("oci://") ? chart.replace(/.*\//, "") : chart;
  const isBareName = /^[\w-]+$/.test(name);
  return isBareName && (name !== chart || repository.startsWith("oci://") || repository.startsWith(HOLE));
}

/** The literal that an argument comes from, wherever that is written. */
export function atArgument(
  release: Release,
  name: ChartArgument,
): Pick<Problem, "at" | "via" | "holdsSecret"> {
  const argument = release.resource.argument(name);
  if (!argument) return { at: release.header };
  const { value, site } = argument;
  const isLiteral = value.kind !== "null" && ["template", "literal"].includes(value.origin.node?.kind ?? "");
  return {
    at: isLiteral ? value.origin : site,
    via: site,
    holdsSecret: isSensitiveArgument(release.resource, name),
  };
}

/** Text that is taken from an argument, for a message. */
export function quotedFrom({ resource }: Release, name: ChartArgument, text: string): string {
  return isSensitiveArgument(resource, name) ? MASK : quoted(text);
}

/** Changes an argument's text where it is written. */
export function rewriteArgument(
  release: Release,
  name: ChartArgument,
  replacement: string,
): Edit[] | undefined {
  const text = argumentText(release, name);
  if (!text) return undefined;
  // Only what differs is touched, so interpolations around it stay.
  const { chars } = text;
  const { head, tail } = sharedEnds(chars, replacement);
  return rewriteText(text, head, chars.length - tail, replacement.slice(head, replacement.length - tail));
}

/** Whether nothing else reads the text of an argument, as an image tag may read a chart's version. */
export function isOwnArgument(release: Release, name: ChartArgument): boolean {
  const origin = release.resource.argument(name)?.value.origin;
  return !!origin && !!ownershipOf(release, origin);
}

/** Whether one of the arguments is only an empty default, which callers are meant to replace. */
export function usesPlaceholder({ resource }: Release, ...names: ChartArgument[]): boolean {
  return names.some((name) => {
    const value = resource.argument(name)?.value;
    return !!value && hasMark({ marks: deepMarks(value) }, Mark.placeholder);
  });
}

/** Provider 3 looks the chart up at plan. Provider 2 ignores a failure there. */
export function lookupFails(release: Release): string {
  const failure = release.provider.major === 3 ? "Plan will fail" : "Apply will fail";
  const repository = release.resource.argument("repository")?.value;
  const isDefault = repository && hasMark({ marks: deepMarks(repository) }, Mark.assumed);
  return isDefault ? `${failure} with the default repository` : failure;
}

/** The URL or alias of the repository that a release names. */
export function repositoryOf({ chart: { source } }: Release): string | undefined {
  if (source?.kind === "oci") return `oci://${source.reference.slice(0, -source.chart.length - 1)}`;
  if (source?.kind === "alias") return source.alias;
  return source?.kind === "repository" ? source.url : undefined;
}

/** A URL for a message, without any login in it. */
export function shownUrl(url: string): string {
  return url.replace(/\/\/[^/@]*@/, "//").replace(/\?.*/, "");
}
