import { replace, type Edit } from "../../text/edit.js";
import type { Range, SourceFile } from "../../text/source.js";
import { lineEndAfter, startsLine } from "./layout.js";
import { syntaxOf } from "./syntax.js";

/** Removes the lines that a range has to itself, and keeps their comments. Undefined if it shares one. */
export function removeLines(file: SourceFile, range: Range): Edit[] | undefined {
  const end = lineEndAfter(file, range.end);
  if (end === undefined || !startsLine(file, range.start)) return undefined;
  const comments = commentsIn(file, { start: range.start, end });
  if (comments.length > 0) {
    const lineBreak = file.lineEndAt(range.start) + file.indentAt(range.start);
    return [replace(file.span({ start: range.start, end }), comments.join(lineBreak))];
  }

  let first = file.positionAt(range.start).line;
  let last = file.positionAt(end).line;
  const above = lineText(file, first - 1);
  const below = lineText(file, last + 1);
  if (first > 0 && above === "" && /^$|^[\]})]/.test(below)) first--;
  else if (below === "" && (first === 0 || /[[{(]$/.test(above))) last++;
  return [{ file, start: file.lineRange(first).start, end: file.lineRange(last + 1).start, text: "" }];
}

/** Removes a range that shares its lines. Its comments stay in its place. */
export function removeInline(file: SourceFile, range: Range): Edit[] {
  const lineBreak = file.lineEndAt(range.start) + file.indentAt(range.start);
  const kept = commentsIn(file, range).map((text) => text + (text.startsWith("/*") ? " " : lineBreak));
  return [replace(file.span(range), kept.join(""))];
}

function commentsIn(file: SourceFile, range: Range): string[] {
  if (!/#|\/[/*]/.test(file.text.slice(range.start, range.end))) return [];
  return syntaxOf(file)
    .comments.filter((comment) => range.start <= comment.start && comment.start < range.end)
    .map((comment) => file.text.slice(comment.start, comment.end).trimEnd());
}

function lineText(file: SourceFile, line: number): string {
  const { start, end } = file.lineRange(line);
  return file.text.slice(start, end).trim();
}
