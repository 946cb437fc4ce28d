import type { Block, Expression } from "../../hcl/ast.js";
import { removeItem } from "../../hcl/edit/body.js";
import { removeFromTuple } from "../../hcl/edit/collection.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { findAttribute, literalString, traversalNames } from "../../hcl/query.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { formatPath, walk } from "../../helm/values/tree.js";
import { type Edit, replace, surround } from "../../text/edit.js";
import { textOf } from "../../text/source.js";
import { type Difference, findDifferences, hasEmptyItem, mergeFor } from "./compare.js";

/** A change to provider 2 code after which both providers read it alike. */
export interface Repair {
  readonly edits: readonly Edit[];
  readonly description: string;
}

/** One repair at a time, since each changes what the others have to do. */
export function findRepair(release: Release): Repair | undefined {
  for (const difference of findDifferences(release, release)) {
    const repair =
      dropEmptyItems(difference) ??
      dropLostEntry(release, difference) ??
      dropOverriddenEntry(release, difference);
    if (repair) return repair;
  }
  return undefined;
}

function dropEmptyItems({ entries }: Difference): Repair | undefined {
  const entry = entries.find(hasEmptyItem);
  const { file, node } = entry?.object.members.get("value")?.site ?? {};
  if (!entry || !file || !node || isJsonFile(file)) return undefined;
  const description = `${nameOf(entry)} leaves out its empty strings, as provider 2 did.`;
  const written = node.kind === "tuple" ? node.items.find((item) => literalString(item) === "") : undefined;
  if (node.kind === "tuple" && written) return { edits: removeFromTuple(file, node, written), description };
  return { edits: surround(file.span(node), "compact(", ")"), description };
}

function dropLostEntry(release: Release, { entries }: Difference): Repair | undefined {
  const { outcomes } = mergeFor(release, 2);
  const entry = entries.find((each) => outcomes.get(each)?.lost);
  const block = entry && staticBlockOf(entry);
  const value = block && findAttribute(block.body, "value")?.value;
  if (!entry || !block || !value) return undefined;
  const { file } = entry.object.origin;
  if (isConstant(entry)) {
    const description = `The empty ${nameOf(entry)} is removed: provider 2 never passed it on.`;
    return { edits: removeItem(file, block), description };
  }
  const source = textOf(file.span(value));
  if (source.includes("\n")) return undefined;
  const operand = value.kind === "call" || traversalNames(value).length > 0 ? source : `(${source})`;
  const lineEnd = file.lineEndAt(block.start);
  const opening = [`dynamic "${entry.kind}" {`, `for_each = ${operand} == "" ? [] : [1]`, "content"];
  return {
    edits: [
      replace(file.span(block.type), opening.join(lineEnd)),
      ...surround(file.span(block), "", `${lineEnd}}`),
    ],
    description: `${nameOf(entry)} is left out while it is empty, as provider 2 did.`,
  };
}

/** Only among constants: any other value changes the checksums, and so the winner. */
function dropOverriddenEntry(release: Release, { entries, path }: Difference): Repair | undefined {
  if (!entries.every(isConstant)) return undefined;
  const { root, outcomes } = mergeFor(release, 2);
  const inEffect = new Set(
    Array.from(walk(root), ({ node }) => node.kind === "scalar" && node.text && node.input),
  );
  const entry = entries.find((each) => !inEffect.has(each) && outcomes.get(each)?.assignments.length === 1);
  const block = entry && staticBlockOf(entry);
  if (!entry || !block) return undefined;
  return {
    edits: removeItem(entry.object.origin.file, block),
    description: `An entry for ${formatPath(path)} is removed: with provider 2 another one overrode it.`,
  };
}

function staticBlockOf({ object: { origin }, kind }: SetEntry): Block | undefined {
  return origin.node?.kind === "block" && origin.node.type.text === kind ? origin.node : undefined;
}

function isConstant(entry: SetEntry): boolean {
  const isLiteral = (node: Expression): boolean =>
    node.kind === "literal" ||
    literalString(node) !== undefined ||
    (node.kind === "tuple" && node.items.every(isLiteral));
  return staticBlockOf(entry)?.body.attributes.every(({ value }) => isLiteral(value)) ?? false;
}

/** As the code spells it, which holds no variable's secret. */
function nameOf(entry: SetEntry): string {
  const site = entry.object.members.get("name")?.site;
  return `${entry.kind} ${site ? textOf(site) : "entry"}`;
}
