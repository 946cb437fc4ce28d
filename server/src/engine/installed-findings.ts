import type { Release } from "../helm/release.js";
import { installedCallOf, isInstalledPath } from "../terraform/modules/installed.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import { possibleValues } from "../terraform/values/inspect.js";
import { encloses, type Span } from "../text/source.js";
import type { Finding } from "./finding.js";

/** Moves a finding out of an installed module, to the caller's text that causes it. Without any, it is dropped. */
export function outsideInstalledModules(
  finding: Finding,
  instance: ModuleInstance,
  release?: Release,
): Finding[] {
  const call = installedCallOf(instance);
  if (!call) return [finding];
  const header = call.file.span({ start: call.block.start, end: call.block.body.start });
  const at = [finding.at, ...(release ? sourcesOfArgumentAt(release, finding.at) : [])].find(isUsers);
  const fixes = finding.fixes.filter(({ edits }) => edits.every(isUsers));
  return at ? [{ ...finding, at, fixes, context: [...finding.context.filter(isUsers), header] }] : [];
}

/** Nothing is known of an unread module but the entries that it is given, so only those are judged and edited. */
export function withinEntries(finding: Finding, { entries }: Release): Finding[] {
  const isInEntry = (span: Span): boolean => entries.some(({ object }) => encloses(object.origin, span));
  if (![finding.at, ...finding.context].some(isInEntry)) return [];
  return [{ ...finding, fixes: finding.fixes.filter(({ edits }) => edits.every(isInEntry)) }];
}

function isUsers({ file }: Span): boolean {
  return !isInstalledPath(file.path);
}

function sourcesOfArgumentAt({ resource }: Release, at: Span): Span[] {
  const found = resource.declaration
    .attributes()
    .find(({ file, attribute }) => encloses(file.span(attribute), at));
  const argument = found && resource.argument(found.attribute.name.text);
  return argument ? possibleValues(argument.value).map(({ origin }) => origin) : [];
}
