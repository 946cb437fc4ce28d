import { continuesSequence } from "./layout.js";
import { scanHeredoc, scanQuoted } from "./scan-template.js";
import type { Scanner } from "./scanner.js";
import { isCloser, isOpener, type Punctuation } from "./token.js";

export function scanCode(scanner: Scanner): Scanner {
  while (skipBlanks(scanner)) scanToken(scanner);
  scanner.emit("end", scanner.offset);
  return scanner;
}

/** Scans the code after `${` or `%{`, and its closing brace. */
export function scanSequence(scanner: Scanner): void {
  const { text, tokens, offset: start } = scanner;
  let braces = 0;
  let brackets = 0;
  while (skipBlanks(scanner)) {
    const { offset } = scanner;
    const character = text[offset];
    if (braces === 0 && (character === "}" || text.startsWith("~}", offset))) {
      scanner.emit("sequence-end", offset + (character === "}" ? 1 : 2));
      return;
    }
    const isGuessing = scanner.mode === "recovering";
    if (isGuessing && scanner.endOf(newline) > offset && !continuesSequence(text, start, offset, brackets))
      break;
    scanToken(scanner);
    const last = tokens.at(-1);
    if (!last || last.isMissing) break;
    if (isOpener(last.type)) brackets++;
    else if (isCloser(last.type)) brackets--;
    if (last.type === "{") braces++;
    else if (last.type === "}") braces--;
  }
  scanner.emitMissing("sequence-end");
}

const identifier = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
// Nearly all are of this kind, and the pattern for all scripts is slow to compile.
const asciiIdentifier = /[A-Za-z_][\w-]*(?![\w\u0080-\uffff-])/y;
const spaces = /[ \t]+/y;
// As loose as HCL's, so that `1.2.3` is one bad number.
const number = /\d+(?:\.*[eE][+-]?\d+|\.+\d+){0,8}/y;
const newline = /\r?\n/y;
const restOfLine = /[^\n]*(?<!\r(?=\n))/y;
const heredocStart = /<<-?[\p{ID_Start}_][\p{ID_Continue}-]*(?=[ \t]*(?:\r?\n|$))/uy;
const wronglyQuoted = /'[^'\n]*'|`[^`\n]*`|[“”‘][^“”’\n]*[“”’]/y;

// Longer spellings come first.
const spellings: readonly Punctuation[] = [
  ...(["...", "==", "=>", "!=", "<=", ">=", "&&", "||", "::"] as const),
  ...([
    "=",
    "!",
    "<",
    ">",
    ":",
    ".",
    ",",
    "?",
    "+",
    "-",
    "*",
    "/",
    "%",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
  ] as const),
];
const spellingsByFirst = new Map(
  spellings.map(([first]) => [first, spellings.filter((s) => s[0] === first)]),
);

function scanToken(scanner: Scanner): void {
  const { text, offset } = scanner;
  const character = text[offset];
  if (character === "\n") return scanner.emit("newline", offset + 1, "\n");
  if (character === '"') return scanQuoted(scanner);
  let end = scanner.endOf(asciiIdentifier);
  if (end > offset) return scanner.emit("identifier", end);
  if (character === "<" && scanner.endOf(heredocStart) > offset) {
    return scanHeredoc(scanner, scanner.endOf(heredocStart));
  }
  if (character === "/" && text[offset + 1] === "*") {
    return scanner.emit("invalid", scanner.endOf(restOfLine), "This comment is never closed. Add */.");
  }
  const spelling = spellingsByFirst.get(character)?.find((candidate) => text.startsWith(candidate, offset));
  if (spelling) return scanner.emit(spelling, offset + spelling.length, spelling);

  end = scanner.endOf(number);
  if (end > offset) return scanner.emit("number", end);
  end = scanner.endOf(newline);
  if (end > offset) return scanner.emit("newline", end);
  end = scanner.endOf(identifier);
  if (end > offset) return scanner.emit("identifier", end);
  end = scanner.endOf(wronglyQuoted);
  if (end > offset) return scanner.emit("invalid", end, 'Strings take plain double quotes (").');
  scanInvalidCharacter(scanner);
}

function scanInvalidCharacter(scanner: Scanner): void {
  const codePoint = scanner.text.codePointAt(scanner.offset) ?? 0;
  const character = String.fromCodePoint(codePoint);
  const name = /[\p{C}\p{Z}\p{M}]/u.test(character)
    ? `U+${codePoint.toString(16).toUpperCase().padStart(4, "0")}`
    : `"${character}"`;
  scanner.emit("invalid", scanner.offset + character.length, `The character ${name} is not allowed here.`);
}

/** Passes spaces and comments. False at the end of the text. */
function skipBlanks(scanner: Scanner): boolean {
  const { text } = scanner;
  while (scanner.offset < scanner.limit) {
    const start = scanner.offset;
    const character = text[start];
    if (character === " " || character === "\t") {
      scanner.offset = scanner.endOf(spaces);
      continue;
    }
    if (character === "#" || (character === "/" && text[start + 1] === "/")) {
      scanner.offset = scanner.endOf(restOfLine);
    } else {
      const close = character === "/" && text[start + 1] === "*" ? scanner.find("*/", start + 2) : undefined;
      if (close === undefined) return true;
      scanner.offset = close + 2;
    }
    scanner.comments.push({ start, end: scanner.offset });
  }
  return false;
}
