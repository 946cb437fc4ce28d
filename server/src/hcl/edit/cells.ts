import type { Range, SourceFile } from "../../text/source.js";
import type { Body, Expression } from "../ast.js";
import { parseHcl } from "../parse.js";
import { childrenOf } from "../query.js";
import { openBrackets, skipSpacesBack } from "./layout.js";

/** A line as `terraform fmt` sees it: a heredoc or a block comment does not end one. */
export interface CellLine extends Range {
  /** The spaces before an `=` whose value ends on this line. */
  readonly assignGap: Range | undefined;
  /** The spaces before an `=` whose value goes on, which is never aligned. */
  readonly looseGap: Range | undefined;
  /** The spaces before a comment that follows code. */
  readonly commentGap: Range | undefined;
}

const STRING = "s";
const COMMENT = "\0";

/** Lines that do not parse have no cells, so they are left alone. */
export function cellLines(file: SourceFile): CellLine[] {
  const { body, comments, errors } = parseHcl(file);
  const code = mask(mask(file.text, stringsIn(body), STRING), comments, COMMENT);
  const broken = errors.filter((error) => error.code !== "invalid-escape");
  let start = 0;
  return code.split("\n").map((text) => {
    const line = { start, end: start + text.length };
    start = line.end + 1;
    const isBroken = broken.some((error) => error.start <= line.end && line.start <= error.end);
    const gapBefore = (index: number) =>
      isBroken || index < 0 || text.slice(0, index).trim() === ""
        ? undefined
        : { start: skipSpacesBack(file, line.start + index), end: line.start + index };
    const equals = text.search(/(?<![=!<>])=(?![=>])/);
    const endsHere = openBrackets(text.slice(equals)) === 0;
    const commentGap = gapBefore(trailingCommentIndex(text));
    // `terraform fmt` aligns only the comments that run to the end of the line.
    const isLineComment = commentGap && !file.text.startsWith("/*", commentGap.end);
    return {
      ...line,
      assignGap: endsHere ? gapBefore(equals) : undefined,
      looseGap: endsHere ? undefined : gapBefore(equals),
      commentGap: isLineComment ? commentGap : undefined,
    };
  });
}

function trailingCommentIndex(code: string): number {
  const end = code.trimEnd().length;
  let start = end;
  while (code[start - 1] === COMMENT) start--;
  return start < end ? start : -1;
}

function stringsIn(body: Body): Range[] {
  const strings: Range[] = body.blocks.flatMap((block) => [...block.labels, ...stringsIn(block.body)]);
  const pending: Expression[] = body.attributes.map((attribute) => attribute.value);
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.kind === "template") strings.push(next);
    else for (const child of childrenOf(next)) pending.push(child);
  }
  return strings;
}

export function mask(text: string, ranges: readonly Range[], filler: string): string {
  let masked = "";
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    if (start < masked.length) continue;
    masked += text.slice(masked.length, start) + filler.repeat(text.slice(start, end).trimEnd().length);
  }
  return masked + text.slice(masked.length);
}
