import { commaAfter, lineEndAfter, skipSpacesBack, startsLine } from "../../../hcl/edit/layout.js";
import { syntaxOf } from "../../../hcl/edit/syntax.js";
import { type Edit, replace } from "../../../text/edit.js";
import { isWithin, type Range, type SourceFile, type Span, textOf } from "../../../text/source.js";

/** The comments right above an entry, inside it, and at the end of its last line. */
export function commentsOn(file: SourceFile, entry: Range): Span[] {
  const { comments } = syntaxOf(file);
  const trimmed = (range: Range) =>
    file.span({ start: range.start, end: range.start + textOf(file.span(range)).trimEnd().length });
  let start = entry.start;
  for (const comment of comments
    .filter(({ end }) => end <= entry.start)
    .map(trimmed)
    .reverse()) {
    if (!startsLine(file, comment.start) || !/^[ \t\r]*\n?[ \t]*$/.test(file.text.slice(comment.end, start)))
      break;
    start = comment.start;
  }
  const comma = commaAfter(file, entry.end);
  const end = lineEndAfter(file, comma === undefined ? entry.end : comma + 1) ?? entry.end;
  return comments.map(trimmed).filter((comment) => isWithin(comment, { start, end }));
}

export function removeComment(comment: Span): Edit {
  const { file, start, end } = comment;
  const line = file.lineRangeAt(end);
  const hasOwnLines = startsLine(file, start) && file.text.slice(end, line.end).trim() === "";
  if (!hasOwnLines) return replace(file.span({ start: skipSpacesBack(file, start), end }), "");
  const next = file.lineRange(file.positionAt(end).line + 1);
  return replace(file.span({ start: file.lineRangeAt(start).start, end: next.start }), "");
}
