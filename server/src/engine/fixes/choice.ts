import type { Release } from "../../helm/release.js";
import { isHcl } from "../../terraform/modules/file-names.js";
import type { Sources } from "../../terraform/sources.js";
import { applyEdits, type Edit, editsByFile } from "../../text/edit.js";
import { encloses, SourceFile, type Span, textOf } from "../../text/source.js";
import { SpanIndex } from "../../text/span-index.js";
import type { Finding } from "../finding.js";

export interface Choice {
  readonly finding: Finding;
  readonly edits: readonly Edit[];
}

/** The preferred fixes that can be applied in one round. */
export function chooseCompatible(sources: Sources, findings: readonly Finding[]): Choice[] {
  const candidates = findings.flatMap((finding) => {
    const edits = finding.fixes.find((fix) => fix.preferred)?.edits;
    return edits ? { finding, edits } : [];
  });
  for (let open = candidates; ;) {
    const chosen = withoutCollisions(open);
    if (!breaksSyntax(sources, chosen)) return chosen;
    const rejected = new Set(breakingSyntax(sources, chosen));
    // Those that only fail together take turns.
    if (rejected.size === 0) return chosen.slice(0, 1);
    open = open.filter((choice) => !rejected.has(choice));
  }
}

function withoutCollisions(candidates: readonly Choice[]): Choice[] {
  const taken = new SpanIndex();
  return candidates.filter((choice) => {
    const claims = claimsOf(choice);
    if (claims.some((claim) => taken.meets(claim))) return false;
    for (const claim of claims) taken.add(claim);
    return true;
  });
}

/** Two fixes can each add the same argument, so those that restructure one entry or release take turns. */
function claimsOf({ finding, edits }: Choice): readonly Span[] {
  if (!edits.some((edit) => edit.text.includes("\n") || textOf(edit).includes("\n"))) return edits;
  const entry = finding.release && entryAround(edits, finding.release);
  return entry ? [entry] : [...edits, ...finding.context];
}

function entryAround(edits: readonly Edit[], { entries }: Release): Span | undefined {
  return entries.find(({ object }) => edits.every((edit) => encloses(object.origin, edit)))?.object.origin;
}

/** By halves, since each test parses whole files and nearly all fixes pass. */
function breakingSyntax(sources: Sources, choices: readonly Choice[]): readonly Choice[] {
  if (!breaksSyntax(sources, choices)) return [];
  if (choices.length === 1) return choices;
  const half = choices.length >> 1;
  return [choices.slice(0, half), choices.slice(half)].flatMap((part) => breakingSyntax(sources, part));
}

function breaksSyntax(sources: Sources, choices: readonly Choice[]): boolean {
  return [...editsByFile(choices.flatMap(({ edits }) => edits))].some(([file, edits]) => {
    if (!isHcl(file) && !/\.(tf|tofu|tfvars)\.json$/.test(file.path)) return false;
    const after = new SourceFile(file.path, applyEdits(file.text, edits));
    return sources.parse(after).errors.length > sources.parse(file).errors.length;
  });
}
