import type { Leaf } from "../../helm/leaves.js";
import type { Release } from "../../helm/release.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { nodeAt } from "../../helm/values/tree.js";
import { isPublicName } from "../../knowledge/secret-names.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import { groupBy } from "../../text/collections.js";
import type { Span } from "../../text/source.js";
import { quotedPath } from "../values/documents.js";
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

function leafName({ input, label }: Leaf): string {
  return input.form === "entry" && !input.name.isKnown ? quoted(input.name) : quotedPath(label, input);
}

/** Leaves that one expression or literal gives, as in a loop or through an alias, need only one finding. */
export function byPlace<Item>(
  items: readonly Item[],
  placeOfItem: (item: Item) => Span,
): [Item, ...Item[]][] {
  return groupBy(items, (item) => {
    const { file, start, end } = placeOfItem(item);
    return [file.path, start, end].join("\0");
  });
}

/** As in `"a" and 2 more`. */
export function leafNames([first, ...others]: readonly [Leaf, ...Leaf[]]): string {
  const name = leafName(first);
  const more = new Set(others.map(leafName).filter((other) => other !== name)).size;
  return more > 0 ? `${name} and ${more} more` : name;
}

/** The Terraform values that a leaf is, or has interpolated. */
export function sourcesOf({ value, text }: Leaf): Value[] {
  const interpolated = text?.runs.flatMap((run) => run.via?.map((passage) => passage.value) ?? []) ?? [];
  return value ? [value, ...interpolated] : interpolated;
}

/** In YAML it is the `${…}` that brings the value: a sensitive one first, and of those one that may be a secret. */
export function placeOf({ value, site, text }: Leaf): Span {
  const runs = value ? [] : (text?.runs.filter((run) => run.via) ?? []);
  const marked = runs.filter((each) => hasMark(each, Mark.sensitive));
  const run =
    marked.find(({ via }) => !via?.some((passage) => hasPublicName(passage.value))) ?? marked[0] ?? runs[0];
  return run?.via?.at(-1)?.span ?? site;
}

/** The name under which a value is read, as a path. The `result` of a generator goes by its resource's. */
export function sourceName({ reference }: Value): ValuesPath {
  if (!reference) return [];
  const { target, path } = reference;
  return path.length === 0 || path[0] === "result" ? [target.name] : path;
}

export function hasPublicName(value: Value): boolean {
  return isPublicName(sourceName(value));
}
