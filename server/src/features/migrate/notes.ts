import type { Release } from "../../helm/release.js";
import { changesType, shapeOfAttribute } from "../../helm/syntax/shape.js";
import { declaredName } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Span } from "../../text/source.js";
import { startOf } from "../places.js";
import type { RemoteModule } from "./remote-modules.js";
import { whyVersionFails } from "./versions.js";

/** Something to know about converted code. Its place is in the new text. */
export interface Note {
  readonly kind: "to-do" | "rewritten" | "order" | "remote" | "output" | "unpinned" | "variables";
  readonly at: Span;
  readonly text: string;
}

export function notesOnRelease(release: Release): Note[] {
  const { resource, header, chart, entries } = release;
  const name = blockAddress(release);
  const notes: Note[] = [];
  const fault = whyVersionFails(release);
  if (fault)
    notes.push({
      kind: "to-do",
      at: resource.argument("version")?.site ?? header,
      text: `${name}: ${fault}`,
    });

  const isRemote = chart.source?.kind !== "local" && chart.source?.kind !== "archive";
  if (resource.mode === "resource" && isRemote && !chart.version && !chart.hasUnknownVersion) {
    notes.push({ kind: "unpinned", at: header, text: name });
  }

  const certain = new Set(
    entries.flatMap((entry) =>
      entry.certain && entry.name.isKnown ? `${entry.kind} ${entry.name.chars}` : [],
    ),
  );
  for (const entry of entries) {
    if (entry.certain || entry.kind === "set_list" || !certain.has(`${entry.kind} ${entry.name.chars}`))
      continue;
    notes.push({ kind: "order", at: entry.object.origin, text: name });
  }
  return notes;
}

export function notesOnOutputs(instance: ModuleInstance): Note[] {
  return instance.module
    .declarations("output")
    .filter((output) => changesType(shapeOfAttribute(output.attribute("value"), instance)))
    .map((output) => ({
      kind: "output",
      at: output.file.span(output.block.type),
      text: `output.${declaredName(output)}`,
    }));
}

/** They are no obstacle, since a file that git-crypt or SOPS has encrypted would then block for good. */
export function notesOnVariablesFiles({ root: { configuration } }: ModuleInstance): Note[] {
  const faults = [
    ...configuration.unreadableVarFiles.map(({ path, cause }) => ({ at: startOf(path), text: `${cause}.` })),
    ...configuration.varFiles.flatMap(({ source, errors }) =>
      errors.slice(0, 1).map((error) => ({ at: source.span(error), text: "it does not parse." })),
    ),
  ];
  return faults.map((fault) => ({ kind: "variables", ...fault }));
}

export function noteOnRemoteModule({ call, status }: RemoteModule): Note[] {
  return status === "unread"
    ? [{ kind: "remote", at: call.file.span(call.block.type), text: `module.${declaredName(call)}` }]
    : [];
}

/** The same for each instance, so that what holds for all is said once. */
export function blockAddress({ resource: { mode, type, name } }: Release): string {
  return `${mode === "data" ? "data." : ""}${type}.${name}`;
}
