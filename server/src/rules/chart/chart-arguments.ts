import type { Release } from "../../helm/release.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import { sharedEnds } from "../../text/collections.js";
import type { Edit } from "../../text/edit.js";
import type { Problem } from "../rule.js";

export type ChartArgument = "repository" | "chart" | "version";

export function argumentText({ resource }: Release, name: ChartArgument): Text | undefined {
  const value = resource.argument(name)?.value;
  return value?.kind === "string" ? value.text : undefined;
}

/** The literal that an argument comes from, wherever that is written. */
export function atArgument(release: Release, name: ChartArgument): Pick<Problem, "at" | "via"> {
  const argument = release.resource.argument(name);
  const isLiteral = argument?.value.origin.node?.kind === "template";
  return { at: (isLiteral ? argument.value.origin : argument?.site) ?? release.header, via: argument?.site };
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
