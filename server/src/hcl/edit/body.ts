import { insert, replace, type Edit } from "../../text/edit.js";
import type { Range, SourceFile } from "../../text/source.js";
import type { Attribute, Block } from "../ast.js";
import { findAttribute } from "../query.js";
import {
  adaptText,
  indentUnit,
  lineEndAfter,
  skipSpaces,
  skipSpacesBack,
  spansLines,
  startsLine,
} from "./layout.js";
import { removeInline, removeLines } from "./remove.js";

type Item = Attribute | Block;

/** By convention these close a block, so new items go above them. */
const CLOSING_ITEMS = new Set(["depends_on", "lifecycle", "provisioner", "connection"]);

/** Replaces the attribute's value, or adds it below the last of the items named in `after`. */
export function setAttribute(
  file: SourceFile,
  block: Block,
  name: string,
  expression: string,
  after: readonly string[] = [],
): Edit[] {
  const existing = findAttribute(block.body, name);
  if (existing) return replaceValue(file, existing, expression);
  const items = itemsOf(block);
  const ordinary = items.filter((item) => !CLOSING_ITEMS.has(nameOf(item)));
  const lastShort = ordinary.findLast(
    (item) => item.kind === "attribute" && !spansLines(file, item.start, item.end),
  );
  const anchor =
    items.findLast((item) => after.includes(nameOf(item))) ??
    (expression.includes("\n") ? ordinary.at(-1) : lastShort);
  return insertItem(file, block, anchor, `${name} = ${expression}`);
}

/** Adds a nested block below `after`: an item, or the last of the items with these names. */
export function addBlock(
  file: SourceFile,
  parent: Block,
  text: string,
  after: Item | readonly string[] = [],
): Edit[] {
  const items = itemsOf(parent);
  const anchor =
    items.findLast((item) => ("kind" in after ? item.start === after.start : after.includes(nameOf(item)))) ??
    items.findLast((item) => !CLOSING_ITEMS.has(nameOf(item)));
  return insertItem(file, parent, anchor, text);
}

/** Adds a block below the top-level block `near`, or at the end of the file. */
export function addTopLevelBlock(file: SourceFile, text: string, near?: Range): Edit[] {
  const lastText = file.text.trimEnd().length;
  if (lastText === 0) return [insert(file, 0, adaptText(file, 0, `${text}\n`, ""))];
  const offset = (near && lineEndAfter(file, near.end)) ?? file.lineRangeAt(lastText).end;
  const ending = offset === file.text.length || !isBlankBelow(file, offset) ? "\n" : "";
  return [insert(file, offset, adaptText(file, offset, `\n\n${text}${ending}`, ""))];
}

/** Comments in and after the item stay. */
export function removeItem(file: SourceFile, item: Item): Edit[] {
  return (
    removeLines(file, item) ??
    removeInline(file, { start: skipSpacesBack(file, item.start), end: skipSpaces(file, item.end) })
  );
}

/** For an attribute or an object's item. */
export function replaceValue(file: SourceFile, item: Range & { value: Range }, expression: string): Edit[] {
  const gap = file.text[item.value.start - 1] === "=" && item.value.start === item.value.end ? " " : "";
  return [replace(file.span(item.value), gap + adaptText(file, item.start, expression))];
}

/** Without an anchor the item goes first. */
function insertItem(file: SourceFile, block: Block, anchor: Item | undefined, text: string): Edit[] {
  const items = itemsOf(block);
  const offset = lineEndAfter(file, anchor?.end ?? block.body.start + 1);
  const model = anchor ?? items[0];
  const indent =
    model && startsLine(file, model.start)
      ? file.indentAt(model.start)
      : file.indentAt(block.start) + indentUnit(file);
  if (offset === undefined) return expandBlock(file, block, anchor, text, indent);

  const next = items.find((item) => item.start >= offset);
  const standsApart = text.includes("\n");
  const followsBlock = anchor?.kind === "block";
  const above = anchor && (standsApart || followsBlock) && !areBlocksPacked(file, items, anchor) ? "\n" : "";
  const below = above && standsApart && next && !isBlankBelow(file, offset) ? "\n" : "";
  const added = adaptText(file, offset, `${above}\n${text}`, indent);
  return [insert(file, offset, added + (below && file.lineEndAt(offset)))];
}

/** A block on one line holds one attribute at most, so it has to be opened up. */
function expandBlock(
  file: SourceFile,
  block: Block,
  anchor: Item | undefined,
  text: string,
  indent: string,
): Edit[] {
  const { start, end } = block.body;
  const lineEnd = file.lineEndAt(start);
  const added = adaptText(file, start, `\n${text}`, indent);
  if (!block.closed) return [insert(file, anchor?.end ?? start + 1, added)];

  const inside = { start: skipSpaces(file, start + 1), end: skipSpacesBack(file, end - 1) };
  const closing = lineEnd + file.indentAt(block.start);
  if (inside.start >= inside.end) return [{ file, start: start + 1, end: end - 1, text: added + closing }];
  const opening = lineEndAfter(file, start + 1) === undefined ? lineEnd + indent : "";
  return [
    { file, start: start + 1, end: inside.start, text: (anchor ? "" : added) + opening },
    { file, start: inside.end, end: end - 1, text: (anchor ? added : "") + closing },
  ];
}

/** Whether the author writes blocks like `anchor` with no blank line between them. */
function areBlocksPacked(file: SourceFile, items: readonly Item[], anchor: Item): boolean {
  const index = items.indexOf(anchor);
  const [upper, lower] =
    items[index - 1]?.kind === "block" ? [items[index - 1], anchor] : [anchor, items[index + 1]];
  return upper?.kind === "block" && lower?.kind === "block" && !isBlankBelow(file, upper.end);
}

function isBlankBelow(file: SourceFile, offset: number): boolean {
  const { start, end } = file.lineRange(file.positionAt(offset).line + 1);
  return file.text.slice(start, end).trim() === "";
}

function itemsOf(block: Block): Item[] {
  return [...block.body.attributes, ...block.body.blocks].sort((a, b) => a.start - b.start);
}

function nameOf(item: Item): string {
  return item.kind === "attribute" ? item.name.text : item.type.text;
}
