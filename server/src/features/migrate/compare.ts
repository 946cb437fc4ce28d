import { isJsonFile } from "../../hcl/edit/layout.js";
import type { Release } from "../../helm/release.js";
import { type ProviderMajor, SET_KINDS, type SetEntry } from "../../helm/set/entry.js";
import { validateEntry } from "../../helm/set/validate.js";
import type { Obstacle } from "../../helm/syntax/conversion.js";
import { type MergedValues, mergeValues } from "../../helm/values/merge.js";
import type { UnknownNode, ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { unknownText } from "../../helm/values/print.js";
import { formatPath, startsWithPath, walk } from "../../helm/values/tree.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";

/** A place in the values that provider 3 would fill otherwise. */
export interface Difference {
  readonly path: ValuesPath;
  /** The entries of the earlier code that write at, above or below it. */
  readonly entries: readonly SetEntry[];
}

/** Code with both forms has run on neither provider, so it has no values to keep. */
export function ranOnProvider2({ resource: { declaration }, provider }: Release): boolean {
  if (isJsonFile(declaration.file)) return provider.major === 2;
  return SET_KINDS.every((kind) => !declaration.attribute(kind));
}

/** Without the entries that provider 2 refuses, such as a null from a default that every caller replaces. */
export function mergeFor(release: Release, provider: ProviderMajor, entries = release.entries): MergedValues {
  const valid = entries.filter((entry) => !validateEntry(entry, 2));
  return mergeValues({ documents: release.documents, entries: valid, provider });
}

/** Between what provider 2 makes of `before` and what provider 3 makes of `after`. */
export function findDifferences(before: Release, after: Release): Difference[] {
  const old = mergeFor(before, 2);
  if (old.error && old.error.input.form === "entry") return [];
  const next = mergeFor(after, 3);
  const failing = next.error?.input.form === "entry" ? next.outcomes.get(next.error.input) : undefined;
  const withEntries = (path: ValuesPath): Difference => ({ path, entries: entriesAt(old, path) });
  const changed = [
    ...(failing ? [failing.assignments[0]?.path ?? []] : []),
    ...differingPaths(old.root, next.root, ({ text }) => text.chars),
  ].map(withEntries);

  // Where the order is unknown, so is the value. A template's entries stay unordered in provider 3.
  const reversed = mergeFor(after, 3, after.entries.toReversed());
  const undecided = differingPaths(next.root, reversed.root, unknownText)
    .map(withEntries)
    .filter(({ entries }) => {
      const unordered = entries.filter(({ kind }) => kind !== "set_list");
      if (before.resource.mode === "data") return unordered.length > 1;
      return unordered.some((entry) => old.outcomes.get(entry)?.orderUnknown);
    });
  return [...changed, ...undecided];
}

export function explainDifference(release: Release, { path, entries }: Difference): Obstacle {
  const { outcomes } = mergeFor(release, 2);
  const isSecret = entries.some(({ name }) => hasMark(name, Mark.sensitive));
  const subject = isSecret || path.length === 0 ? "a value" : formatPath(path);
  const lost = entries.find((entry) => outcomes.get(entry)?.lost);
  const list = entries.find(hasEmptyItem);
  const cause = lost
    ? "provider 2 drops an empty value in a new list item, and provider 3 keeps it. Leave the entry out, or give it a value."
    : list
      ? "provider 2 drops a list's empty strings, and provider 3 keeps them. Remove them."
      : entries.length > 1
        ? "several entries set it, and provider 2 orders them by a checksum. Keep only the one that you mean."
        : "the providers read this entry differently. Move it into values.";
  return {
    at: (lost ?? list ?? entries.at(-1))?.object.origin ?? release.header,
    reason: `${release.address} could get something else for ${subject}: ${cause}`,
  };
}

export function hasEmptyItem({ kind, value }: SetEntry): boolean {
  const items = kind === "set_list" && value.kind === "list" ? value.items : [];
  return items.some((item) => item.kind === "string" && item.text.length === 0);
}

function entriesAt({ outcomes }: MergedValues, path: ValuesPath): SetEntry[] {
  const touches = (other: ValuesPath) => startsWithPath(path, other) || startsWithPath(other, path);
  return [...outcomes]
    .filter(([entry, { assignments }]) => entry.certain && assignments.some((each) => touches(each.path)))
    .map(([entry]) => entry);
}

/** The topmost paths at which two trees differ. */
function differingPaths(a: ValuesNode, b: ValuesNode, show: (node: UnknownNode) => string): ValuesPath[] {
  const describe = (node: ValuesNode) => {
    if (node.kind === "scalar") return `${typeof node.value} ${String(node.value)}`;
    return node.kind === "unknown" ? `unknown ${show(node)}` : node.kind;
  };
  const index = (root: ValuesNode) =>
    new Map(
      Array.from(walk(root), ({ path, node }) => [JSON.stringify(path), { path, text: describe(node) }]),
    );
  const [left, right] = [index(a), index(b)];
  const paths = [...new Map([...left, ...right])]
    .filter(([key]) => left.get(key)?.text !== right.get(key)?.text)
    .map(([, { path }]) => path);
  return paths.filter(
    (path) => !paths.some((other) => other.length < path.length && startsWithPath(path, other)),
  );
}
