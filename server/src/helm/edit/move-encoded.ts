import type { Expression, ObjectExpression } from "../../hcl/ast.js";
import { removeObjectItem, setObjectItem } from "../../hcl/edit/collection.js";
import { formatInlineObject, formatObject, spansLines } from "../../hcl/edit/layout.js";
import { formatKey } from "../../hcl/edit/quote.js";
import { dedentedSource } from "../../hcl/edit/source-text.js";
import { expressionsAt } from "../../hcl/edit/syntax.js";
import { findItem } from "../../hcl/query.js";
import type { Value } from "../../terraform/values/value.js";
import { applyEdits, type Edit } from "../../text/edit.js";
import { SourceFile } from "../../text/source.js";
import type { Release } from "../release.js";
import { editTo, type KeyMove } from "./key-move.js";
import { ownershipOf } from "./ownership.js";

/** Moves keys inside the innermost literal object of a `yamlencode` that holds all their old and new places. */
export function moveInEncoded(release: Release, root: Value, moves: readonly KeyMove[]): Edit[] | undefined {
  const paths = moves.flatMap(({ from, to }) => [from, to]);
  const key = paths[0]?.[0] ?? "";
  if (root.kind !== "map") return undefined;
  const shared = paths.every((path) => path.length > 1 && path[0] === key) && root.members.get(key);
  if (shared) {
    const inner = moves.map(({ from, to }) => ({ from: from.slice(1), to: to.slice(1) }));
    return moveInEncoded(release, shared.value, inner);
  }
  const { file, node, start } = root.origin;
  if (node?.kind !== "object" || !ownershipOf(release, root.origin)) return undefined;
  const moved = moves.reduce<SourceFile | undefined>(
    (text, move) => text && moveOne(text, start, move),
    file,
  );
  return moved && editTo(file, moved.text);
}

/** Each step parses the result of the one before, since their edits can touch. */
function moveOne(original: SourceFile, start: number, { from, to }: KeyMove): SourceFile | undefined {
  let file = original;
  const apply = (edits: readonly Edit[]) => (file = new SourceFile(file.path, applyEdits(file.text, edits)));

  const sources = objectsOnPath(file, start, from);
  const holder = sources[from.length - 1];
  const item = holder && findItem(holder, from.at(-1) ?? "");
  const targets = objectsOnPath(file, start, to);
  const target = targets.at(-1);
  const [key = "", ...rest] = to.slice(targets.length - 1);
  if (!item || !target || findItem(target, key)) return undefined;

  const isInline = target.items.length > 0 && !spansLines(file, target.start, target.end);
  const format = isInline ? formatInlineObject : formatObject;
  const value = dedentedSource(file.span(item.value));
  if (value.includes("<<")) return undefined;
  // The value's comments travel with it, so they must not stay behind too.
  apply([{ ...file.span(item.value), text: "null" }]);
  const place = objectsOnPath(file, start, to).at(-1);
  if (!place) return undefined;
  const nested = rest.reduceRight((inner, step) => format([[formatKey(step), inner]]), value);
  apply(setObjectItem(file, place, key, nested));

  const holders = objectsOnPath(file, start, from);
  const depth = Math.max(
    holders.findLastIndex(({ items }) => items.length > 1),
    0,
  );
  const outermost = holders[depth];
  return outermost && apply(removeObjectItem(file, outermost, from[depth] ?? ""));
}

/** The object at `start`, and then those that the path's keys before the last lead through. */
function objectsOnPath(file: SourceFile, start: number, path: readonly string[]): ObjectExpression[] {
  const objects: ObjectExpression[] = [];
  let node: Expression | undefined = expressionsAt(file, start).findLast(({ kind }) => kind === "object");
  for (const key of path) {
    if (node?.kind !== "object") break;
    objects.push(node);
    node = findItem(node, key)?.value;
  }
  return objects;
}
