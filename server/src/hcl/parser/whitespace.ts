import type { TemplateText } from "../ast.js";
import type { Piece } from "./directives.js";

/** HCL trims one token for each `~`, and outside quotes a token is at most one line. */
type Reach = "line" | "all";

const space = /\p{White_Space}/u;

/** For a `${~` that follows the pieces. */
export function trimBefore(pieces: Piece[], reach: Reach): void {
  const last = pieces.length - 1;
  for (let index = last; index >= 0; index--) {
    const piece = pieces[index];
    if (piece?.kind !== "text" || (reach === "line" && index < last && piece.text.endsWith("\n"))) return;
    let kept = piece.text.length;
    while (space.test(piece.text.charAt(kept - 1))) kept--;
    const end = piece.end - (piece.text.length - kept);
    pieces[index] = { ...piece, end, text: piece.text.slice(0, kept) };
    if (kept > 0) return;
  }
}

/** For a `~}` just before the piece at `first`. */
export function trimAfter(pieces: Piece[], first: number, reach: Reach): void {
  for (let index = first; ; index++) {
    const piece = pieces[index];
    if (piece?.kind !== "text") return;
    const count = countLeadingSpaces(piece.text);
    pieces[index] = dropStart(piece, count);
    if (count < piece.text.length || (reach === "line" && piece.text.endsWith("\n"))) return;
  }
}

/**
 * For `<<-`. Blank lines keep their spaces. Trimming comes first, so a line that a `~}` has joined to the
 * one before keeps its indentation too.
 */
export function removeIndentation(pieces: Piece[]): void {
  const lineStarts = new Map<number, TemplateText>();
  let indent = Infinity;
  let startsLine = true;
  for (const [index, piece] of pieces.entries()) {
    if (piece.kind !== "text") {
      if (startsLine) return;
      continue;
    }
    const endsLine = piece.text.endsWith("\n");
    const count = startsLine ? countLeadingSpaces(piece.text) : 0;
    if (startsLine && !(endsLine && count === piece.text.length)) {
      indent = Math.min(indent, count);
      lineStarts.set(index, piece);
    }
    startsLine = endsLine;
  }
  for (const [index, piece] of lineStarts) pieces[index] = dropStart(piece, indent);
}

function countLeadingSpaces(text: string): number {
  const first = text.search(/\P{White_Space}/u);
  return first < 0 ? text.length : first;
}

function dropStart({ start, end, text }: TemplateText, count: number): TemplateText {
  return { kind: "text", start: start + count, end, text: text.slice(count) };
}
