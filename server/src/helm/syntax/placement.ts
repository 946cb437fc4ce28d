import type { Attribute, Block, Body } from "../../hcl/ast.js";
import { lineEndAfter, skipSpaces, startsLine } from "../../hcl/edit/layout.js";
import { syntaxOf } from "../../hcl/edit/syntax.js";
import type { Range, SourceFile } from "../../text/source.js";

export type Item = Attribute | Block;

/** An item with the comments that belong to it, which move when it does. */
export interface Placed extends Range {
  readonly item: Item;
  /** The comment lines above, as written. */
  readonly above: string;
  /** The comment at the end of its last line, with a space before it. */
  readonly behind: string;
}

/** `items` are in source order. Comments between two neighbours go with the second; else only adjoining ones do. */
export function placeItems(file: SourceFile, body: Body, items: readonly Item[]): Placed[] {
  const siblings = [...body.attributes, ...body.blocks].sort((a, b) => a.start - b.start);
  const endOf = (offset: number) => lineEndAfter(file, offset) ?? offset;
  return items.map((item, index) => {
    const previous = siblings[siblings.indexOf(item) - 1];
    const floor = Math.min(endOf(previous?.end ?? body.start + 1), item.start);
    const start =
      previous && previous === items[index - 1]
        ? item.start - file.text.slice(floor, item.start).trimStart().length
        : adjoiningCommentsStart(file, floor, item.start);
    const end = endOf(item.end);
    const behind = file.text.slice(item.end, end).trim();
    const above = file.text.slice(start, item.start).replace(/\r?\n[ \t]*$|[ \t]+$/, "");
    return { item, start, end, above, behind: behind && ` ${behind}` };
  });
}

/** The range with the blank space before it. */
export function withSpaceBefore(file: SourceFile, { start, end }: Range): Range {
  let from = start;
  while (/\s/.test(file.text.charAt(from - 1))) from--;
  return { start: from, end: skipSpaces(file, end) };
}

function adjoiningCommentsStart(file: SourceFile, floor: number, itemStart: number): number {
  let start = itemStart;
  const between = syntaxOf(file).comments.filter(
    (comment) => floor <= comment.start && comment.start < itemStart,
  );
  for (const comment of between.toReversed()) {
    if (/\n\s*\n\s*$/.test(file.text.slice(comment.start, start))) break;
    if (startsLine(file, comment.start)) start = comment.start;
  }
  return start;
}
