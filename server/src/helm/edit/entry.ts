import type { Tuple } from "../../hcl/ast.js";
import { addBlock, removeItem } from "../../hcl/edit/body.js";
import { appendToTuple, removeFromTuple } from "../../hcl/edit/collection.js";
import { formatInlineObject, formatObject, isJsonFile, spansLines } from "../../hcl/edit/layout.js";
import { expressionsAt, topLevelBlockAt } from "../../hcl/edit/syntax.js";
import type { Origin } from "../../terraform/values/value.js";
import type { Edit } from "../../text/edit.js";
import type { Range, SourceFile } from "../../text/source.js";
import type { Release } from "../release.js";
import { SET_KINDS, type SetEntry, type SetKind } from "../set/entry.js";
import { appendToArgument, closingTuple } from "./argument.js";
import { isInScope, ownershipOf } from "./ownership.js";

/** Each is an HCL expression that is valid in the release's scope. */
export interface EntryFields {
  readonly name: string;
  readonly value: string;
  readonly type?: string | undefined;
}

/** Adds an entry right after `beside` where that is possible, and otherwise as the last of its kind. */
export function addEntry(
  release: Release,
  kind: SetKind,
  fields: EntryFields,
  beside?: SetEntry,
): Edit[] | undefined {
  if (kind === "set_wo" && release.provider.major === 2) return undefined;
  const pairs = (["name", "value", "type"] as const).flatMap((key) => {
    const expression = fields[key];
    return expression === undefined ? [] : [[key, expression] as const];
  });
  const neighbour = beside?.kind === kind ? beside.object.origin : undefined;
  if (takesBlocks(release, kind)) return addEntryBlock(release, kind, formatObject(pairs), neighbour);

  const objectLike = (file: SourceFile, model: Range | undefined) =>
    model && !spansLines(file, model.start, model.end) ? formatInlineObject(pairs) : formatObject(pairs);
  const tuple = neighbour && tupleAround(neighbour);
  const ownership = tuple && ownershipOf(release, neighbour.file.span(tuple));
  if (ownership && pairs.every(([, expression]) => isInScope(expression, ownership))) {
    return appendToTuple(neighbour.file, tuple, objectLike(neighbour.file, neighbour), neighbour);
  }
  const site = release.resource.argument(kind);
  const last = closingTuple(site?.attribute.value)?.items.findLast((item) => item.kind === "object");
  return appendToArgument(release, kind, site ? objectLike(site.site.file, last) : formatObject(pairs));
}

/** Undefined for an entry that a loop makes, or that something else reads too. */
export function removeEntry(release: Release, entry: SetEntry): Edit[] | undefined {
  const { origin } = entry.object;
  const { file, node } = origin;
  if (!ownershipOf(release, origin)) return undefined;
  if (node?.kind === "block") return removeItem(file, node);
  const tuple = tupleAround(origin);
  if (!tuple) return undefined;
  const argument = release.resource.argument(entry.kind);
  const isWholeArgument = argument?.site.file === file && argument.site.start === tuple.start;
  if (isWholeArgument && tuple.items.length === 1) return removeItem(file, argument.attribute);
  return removeFromTuple(file, tuple, origin);
}

/** Code in the other major's syntax is not mixed: it is migrated as a whole. */
function takesBlocks(release: Release, kind: SetKind): boolean {
  const { declaration } = release.resource;
  if (declaration.attribute(kind)) return false;
  return declaration.blocks(kind).length > 0 || release.provider.major === 2;
}

function addEntryBlock(
  release: Release,
  kind: SetKind,
  body: string,
  neighbour: Origin | undefined,
): Edit[] | undefined {
  const { declaration } = release.resource;
  const siblings = declaration.blocks(kind);
  const anchor =
    siblings.find(
      ({ file, block }) =>
        file === neighbour?.file && block.start <= neighbour.start && neighbour.end <= block.end,
    ) ?? siblings.at(-1);
  const { file } = anchor ?? declaration;
  if (isJsonFile(file)) return undefined;
  const parent = anchor ? topLevelBlockAt(file, anchor.block.start) : declaration.block;
  return parent && addBlock(file, parent, `${kind} ${body}`, anchor?.block ?? SET_KINDS);
}

function tupleAround({ file, start, end, node }: Origin): Tuple | undefined {
  if (node?.kind !== "object" || isJsonFile(file)) return undefined;
  const parent = expressionsAt(file, start).findLast((it) => it.start < start || it.end > end);
  return parent?.kind === "tuple" ? parent : undefined;
}
