import { descendants, traversalNames } from "../../hcl/query.js";
import type { Leaf } from "../../helm/leaves.js";
import type { Release } from "../../helm/release.js";
import type { ValuesDocument } from "../../helm/values/document.js";
import type { ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { nodeAt } from "../../helm/values/tree.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE } from "../../terraform/values/text.js";
import { oncePer } from "../../text/once.js";
import { comesFromCaller } from "../values/module-holding.js";

/** Whether users of the module can replace a value today. From `set_sensitive` it would win over theirs. */
export function canBeOverridden(release: Release, leaf: Leaf): boolean {
  const { input, inDocument } = leaf;
  if (takesMoreEntries(release, leaf)) return true;
  if (input.form === "entry") return false;
  return isMergedWithMore(input, inDocument?.path ?? []) || takesMoreDocuments(release, input);
}

function takesMoreEntries(release: Release, { input }: Leaf): boolean {
  return lastOpenEntry(release) > (input.form === "entry" ? release.entries.indexOf(input) : -1);
}

/** The index of the last entry whose name callers choose, or -1. */
const lastOpenEntry = oncePer((release: Release): number => {
  const { entries, resource } = release;
  if (endsWithVariable(release, "set")) return entries.length;
  return entries.findLastIndex(({ kind, name, object }) => {
    const given = object.members.get("name")?.value;
    return kind === "set" && (name.chars === HOLE || (!!given && comesFromCaller(given, resource.instance)));
  });
});

const valuesEndWithVariable = oncePer((release: Release) => endsWithVariable(release, "values"));

function takesMoreDocuments(release: Release, document: ValuesDocument): boolean {
  const { documents, resource } = release;
  return (
    valuesEndWithVariable(release) ||
    documents.slice(documents.indexOf(document) + 1).some(({ root, value }) => {
      const given = root?.from ?? value;
      return (
        isOpen(root) ||
        given.reference?.target.mode === "variable" ||
        comesFromCaller(given, resource.instance)
      );
    })
  );
}

/** An empty default leaves no trace in the list that `concat` makes. */
function endsWithVariable({ resource }: Release, name: string): boolean {
  const expression = resource.argument(name)?.attribute.value;
  return [...(expression ? descendants(expression) : [])].some(
    (node) =>
      node.kind === "call" &&
      node.name.text === "concat" &&
      node.arguments
        .slice(1)
        .some((list) => traversalNames(list.kind === "for" ? list.collection : list)[0] === "var"),
  );
}

function isMergedWithMore({ root }: ValuesDocument, path: ValuesPath): boolean {
  return path.some((_, depth) => {
    const node = root && nodeAt(root, path.slice(0, depth));
    return !!node?.from && isOpen(node);
  });
}

function isOpen(node: ValuesNode | undefined): boolean {
  return node?.kind === "map" && (!!node.open || hasMark(node, Mark.placeholder));
}
