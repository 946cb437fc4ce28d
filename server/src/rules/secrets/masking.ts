import type { Leaf } from "../../helm/leaves.js";
import type { Release } from "../../helm/release.js";
import { formatPath, nodeAt } from "../../helm/values/tree.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import type { Span } from "../../text/source.js";
import { quoted } from "../wording.js";

/** The provider finds what to mask by splitting the name at each dot, with no regard for escapes or indexes. */
export function isMaskable(name: string): boolean {
  return !/[\\[]/.test(name);
}

/** With a `set_wo_revision`, provider 3 keeps no values in `metadata`. */
export function copiesValuesToMetadata({ provider, resource }: Release): boolean {
  return provider.major === 2 || (resource.argument("set_wo_revision")?.value.kind ?? "null") === "null";
}

/** Whether the leaf is given in the open, and nothing replaces it. */
export function isInTheOpen(release: Release, { input, inDocument }: Leaf): boolean {
  if (input.form === "entry") return input.kind === "set" || input.kind === "set_list";
  return !input.certain || nodeAt(release.values, inDocument?.path ?? [])?.input === input;
}

export function leafName({ input, label }: Leaf): string {
  return quoted(input.form === "entry" && !input.name.isKnown ? input.name : formatPath(label));
}

/** The Terraform values that a leaf is, or has interpolated. */
export function sourcesOf({ value, text }: Leaf): Value[] {
  const interpolated = text?.runs.flatMap((run) => run.via?.map((passage) => passage.value) ?? []) ?? [];
  return value ? [value, ...interpolated] : interpolated;
}

/** In YAML it is the `${…}` that brings the value, a sensitive one first. */
export function placeOf({ value, site, text }: Leaf): Span {
  const runs = value ? [] : (text?.runs.filter((run) => run.via) ?? []);
  const run = runs.find((each) => hasMark(each, Mark.sensitive)) ?? runs[0];
  return run?.via?.at(-1)?.span ?? site;
}
