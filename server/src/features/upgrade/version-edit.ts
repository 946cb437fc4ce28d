import type { Release } from "../../helm/release.js";
import { argumentText } from "../../rules/chart/chart-arguments.js";
import { isInstalledPath } from "../../terraform/modules/installed.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { type Edit, replace } from "../../text/edit.js";
import { textOf } from "../../text/source.js";

const COMPUTED = "Its version is computed, so no single literal holds it.";

/** Replaces the one literal that a release's version comes from, or says why there is none. */
export function versionEdit(release: Release, to: string): Edit | { readonly reason: string } {
  const { source, version, hasUnknownVersion } = release.chart;
  if (source?.kind === "oci" && (source.tag ?? source.digest) !== undefined)
    return { reason: "Its chart argument pins a tag or digest. Change that." };
  if (hasUnknownVersion)
    return { reason: "Its version is not in the code. If a variable gives it, name the file that sets it." };
  if (version === undefined) return { reason: "It sets no version. Pin one first." };
  const text = argumentText(release, "version");
  if (!text) return { reason: COMPUTED };

  // In "v${local.version}" the prefix stays where it is.
  const kept = text.runs.find((run) => run.text)?.text === "v" && to.startsWith("v") ? 1 : 0;
  const start = text.chars.indexOf(version);
  const [from, end, replacement] = [start + kept, start + version.length, to.slice(kept)];
  // Text from a quoted YAML or JSON string cannot take just any replacement, but a version needs no escapes.
  const { span, chars } = text.slice(from, end);
  const [edit, ...others] =
    rewriteText(text, from, end, replacement) ??
    (span && textOf(span) === chars ? [replace(span, replacement)] : []);
  if (!edit || others.length > 0) return { reason: COMPUTED };
  if (isInstalledPath(edit.file.path))
    return { reason: "Its version is written in an installed module. Pass one in the module's call." };
  return edit;
}

export function placeOfEdit({ file, start }: Edit): string {
  return `${file.path}\0${start}`;
}
