import type { Template } from "../ast.js";
import type { Cursor } from "./cursor.js";
import { nestDirectives, readDirective, type Piece } from "./directives.js";
import { readExpression } from "./expression.js";
import type { Token } from "./token.js";
import { removeIndentation, trimAfter, trimBefore } from "./whitespace.js";

export function readTemplate(cursor: Cursor, style: Template["style"]): Template {
  const errorCount = cursor.errors.length;
  const opener = cursor.next();
  const pieces = readPieces(cursor, style);
  const closer = cursor.next();
  if (style === "heredoc" && opener.text.startsWith("<<-")) removeIndentation(pieces);

  const { start } = opener;
  if (closer.isMissing) {
    const isExplained = cursor.errors.slice(errorCount).some(({ code }) => code !== "invalid-escape");
    if (isExplained) cursor.isRecovering = true;
    else if (style === "heredoc") failUnclosedHeredoc(cursor, opener);
    else
      cursor.fail(
        { start, end: closer.end },
        'This string is never closed. Add " before the end of the line.',
      );
  } else if (style === "heredoc") {
    checkHeredocMarkers(cursor, opener, closer);
  }
  const content = { start: opener.end, end: closer.start };
  return { kind: "template", start, end: closer.end, style, content, parts: nestDirectives(cursor, pieces) };
}

function readPieces(cursor: Cursor, style: Template["style"]): Piece[] {
  const pieces: Piece[] = [];
  const trimsAfter: number[] = [];
  const reach = style === "quoted" ? "all" : "line";
  for (
    let token = cursor.peek();
    token.type !== "template-end" && token.type !== "end";
    token = cursor.peek()
  ) {
    const { type, start, end, text } = token;
    if (type === "interpolation-start" || type === "directive-start") {
      if (text.endsWith("~")) trimBefore(pieces, reach);
      pieces.push(readSequence(cursor, token));
      if (cursor.previous()?.text === "~}") trimsAfter.push(pieces.length);
      continue;
    }
    cursor.next();
    if (type === "invalid-escape") cursor.report(token, "invalid-escape", explainEscape(text));
    if (style === "heredoc" && /\r(?!\n)/.test(text)) {
      cursor.fail(token, "A heredoc cannot hold a carriage return without a line feed.");
    }
    pieces.push({ kind: "text", start, end, text });
  }
  for (const index of trimsAfter) trimAfter(pieces, index, reach);
  return pieces;
}

function readSequence(cursor: Cursor, { type, start }: Token): Piece {
  if (type === "directive-start") {
    const directive = cursor.enclosed("sequence-end", "ignored", () => readDirective(cursor));
    return { kind: "directive", start, end: cursor.lastEnd, directive };
  }
  const expression = cursor.enclosed("sequence-end", "ignored", () => readExpression(cursor));
  return { kind: "interpolation", start, end: cursor.lastEnd, expression };
}

function explainEscape(written: string): string {
  if (written === "\\u") return "\\u must be followed by the four hexadecimal digits of a character.";
  if (written === "\\U") return "\\U must be followed by the eight hexadecimal digits of a character.";
  if (written === "\\$") return "\\$ is not an escape. Write $${ for a literal ${, or \\\\ for a backslash.";
  return `${written} is not an escape. Write \\${written} to keep the backslash.`;
}

function failUnclosedHeredoc(cursor: Cursor, { start, text }: Token): void {
  const written = text.trimEnd();
  const message = `This heredoc is never closed. Add a line that holds only ${written.replace(/^<<-?/, "")}.`;
  cursor.fail({ start, end: start + written.length }, message);
}

/** The scanner lets these two slips pass, so that the heredoc stays whole. */
function checkHeredocMarkers(cursor: Cursor, opener: Token, closer: Token): void {
  if (/[ \t]/.test(opener.text)) {
    const range = { start: opener.start, end: opener.start + opener.text.trimEnd().length };
    cursor.fail(range, "Nothing may follow a heredoc's opening marker. Remove the spaces after it.");
  } else if (cursor.peek().type === "end" && !cursor.isAtNewline()) {
    cursor.fail(closer, "A heredoc's closing marker must be followed by a new line.");
  }
}
