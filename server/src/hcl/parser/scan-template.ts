import { guessHeredocEnd, lineAt } from "./layout.js";
import { scanSequence } from "./scan-code.js";
import type { Scanner } from "./scanner.js";
import { maximumNesting } from "./token.js";

const quotedText = /[^"\\$%\r\n]*/y;
const lineText = /[^$%\n]*\n?/y;
const restOfLine = /[^\r\n]*/y;
const sequenceStart = /[$%]\{~?/y;
const escapedSequenceStart = /\$\$\{|%%\{/y;

export function scanQuoted(scanner: Scanner): void {
  const { text } = scanner;
  scanner.emit("template-start", scanner.offset + 1, '"');
  while (scanner.offset < scanner.limit) {
    const character = text[scanner.offset];
    if (character === '"') return scanner.emit("template-end", scanner.offset + 1, '"');
    if (character === "\n" || character === "\r") break;
    if (character === "\\") scanEscape(scanner);
    else scanPart(scanner, quotedText);
  }
  scanner.emitMissing("template-end");
}

/** `markerEnd` is the end of `<<-MARKER`. */
export function scanHeredoc(scanner: Scanner, markerEnd: number): void {
  const { text, offset: start, limit: outerLimit } = scanner;
  const marker = text.slice(start, markerEnd).replace(/^<<-?/, "");
  const contentStart = Math.min(text.indexOf("\n", markerEnd) + 1 || text.length, outerLimit);
  if (scanner.mode === "recovering") {
    scanner.limit = Math.min(outerLimit, guessHeredocEnd(text, start, contentStart, marker));
  }
  scanner.emit("template-start", Math.min(contentStart, scanner.limit));
  const isAtMarker = () =>
    text[scanner.offset - 1] === "\n" && lineAt(text, scanner.offset).trim() === marker;
  while (scanner.offset < scanner.limit && !isAtMarker()) scanPart(scanner, lineText);
  scanner.limit = outerLimit;

  if (scanner.offset < outerLimit && isAtMarker()) scanner.emit("template-end", scanner.endOf(restOfLine));
  else scanner.emitMissing("template-end");
}

/** Scans all of the text as one template with no quotes around it. */
export function scanBareTemplate(scanner: Scanner): Scanner {
  scanner.emit("template-start", scanner.offset);
  while (scanner.offset < scanner.limit) scanPart(scanner, lineText);
  scanner.emit("template-end", scanner.offset);
  scanner.emit("end", scanner.offset);
  return scanner;
}

function scanPart(scanner: Scanner, plainText: RegExp): void {
  const { text, offset: start } = scanner;
  const isAtSign = text[start] === "$" || text[start] === "%";
  if (isAtSign && scanner.endOf(escapedSequenceStart) > start) {
    return scanner.emit("text", start + 3, text.slice(start + 1, start + 3));
  }
  if (isAtSign && scanner.endOf(sequenceStart) > start) return scanNestedSequence(scanner);

  // A `$` or `%` that starts nothing is ordinary text.
  do {
    const character = text[scanner.offset];
    if (character === "$" || character === "%") scanner.offset++;
    scanner.offset = scanner.endOf(plainText);
  } while (isAtPlainSign(scanner));
  const end = scanner.offset;
  scanner.offset = start;
  scanner.emit("text", end);
}

function isAtPlainSign(scanner: Scanner): boolean {
  const { text, offset } = scanner;
  if (offset >= scanner.limit || (text[offset] !== "$" && text[offset] !== "%")) return false;
  return (
    text[offset - 1] !== "\n" && text[offset + 1] !== "{" && scanner.endOf(escapedSequenceStart) === offset
  );
}

function scanNestedSequence(scanner: Scanner): void {
  const type = scanner.text[scanner.offset] === "$" ? "interpolation-start" : "directive-start";
  scanner.emit(type, scanner.endOf(sequenceStart));
  if (scanner.templateDepth > maximumNesting) {
    // The parser reports the limit before it gets this deep.
    scanner.offset = scanner.endOf(restOfLine);
    return scanner.emitMissing("sequence-end");
  }
  scanner.templateDepth++;
  scanSequence(scanner);
  scanner.templateDepth--;
}

const simpleEscapes = new Map([
  ["n", "\n"],
  ["r", "\r"],
  ["t", "\t"],
  ['"', '"'],
  ["\\", "\\"],
]);
const unicodeEscape = /\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8})/y;
const anyEscape = /\\[^\r\n]?/uy;

function scanEscape(scanner: Scanner): void {
  const { text, offset } = scanner;
  const simple = simpleEscapes.get(text.charAt(offset + 1));
  if (simple) return scanner.emit("text", offset + 2, simple);
  const end = scanner.endOf(unicodeEscape);
  const codePoint = Number.parseInt(text.slice(offset + 2, end), 16);
  const isCharacter = codePoint < 0xd800 || (codePoint > 0xdfff && codePoint <= 0x10ffff);
  if (isCharacter) scanner.emit("text", end, String.fromCodePoint(codePoint));
  else scanner.emit("invalid-escape", scanner.endOf(anyEscape));
}
