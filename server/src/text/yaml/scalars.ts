import { BLANKS, BREAKS, isBreak, REST_OF_LINE, TAB_MESSAGE, type Cursor } from "./cursor.js";

export interface ScannedScalar {
  readonly text: string;
  readonly end: number;
}

const wordWithout = (stops: string) =>
  new RegExp(`(?:[^ \\t:${BREAKS}${stops}]+|:(?=[^ \\t${BREAKS}]))*`, "y");
const BLOCK_WORD = wordWithout("");
const FLOW_WORD = wordWithout(",?[\\]{}");

/** `indent` is the column of the enclosing block collection, or -1. */
export function scanPlain(cursor: Cursor, indent: number, inFlow: boolean): ScannedScalar {
  let text = "";
  let end = cursor.offset;
  let joint = "";
  while (!cursor.atDocumentMarker && cursor.peek() !== "#") {
    const word = cursor.take(inFlow ? FLOW_WORD : BLOCK_WORD);
    if (word === "") break;
    text += joint + word;
    end = cursor.offset;
    joint = scanJoint(cursor, indent + 1);
    if (cursor.offset === end || (!inFlow && cursor.column <= indent)) break;
  }
  return { text, end };
}

/** Consumes the white space between two words, and gives what it folds to. */
function scanJoint(cursor: Cursor, tabsFrom: number): string {
  const blanks = cursor.take(BLANKS);
  const first = cursor.takeBreak();
  if (!first) return blanks;
  const further = scanEmptyLines(cursor, tabsFrom);
  return first === "\n" ? further || " " : first + further;
}

function scanEmptyLines(cursor: Cursor, tabsFrom: number): string {
  for (let breaks = ""; ;) {
    const tab = cursor.take(BLANKS).indexOf("\t");
    if (tab >= 0 && tab < tabsFrom) throw cursor.fault(TAB_MESSAGE, cursor.lineStart + tab);
    const next = cursor.takeBreak();
    if (!next) return breaks;
    breaks += next;
  }
}

const SINGLE_QUOTED_WORD = new RegExp(`[^ \\t${BREAKS}']*`, "y");
const DOUBLE_QUOTED_WORD = new RegExp(`[^ \\t${BREAKS}"\\\\]*`, "y");

export function scanQuoted(cursor: Cursor): ScannedScalar {
  const start = cursor.offset;
  const quote = cursor.peek();
  cursor.offset++;
  for (let text = ""; ;) {
    if (cursor.peek() === "" || cursor.atDocumentMarker)
      throw cursor.fault("this quote is never closed", start);
    text += cursor.take(quote === "'" ? SINGLE_QUOTED_WORD : DOUBLE_QUOTED_WORD);
    const char = cursor.peek();
    if (char === "'" && cursor.peek(1) === "'") {
      text += "'";
      cursor.offset += 2;
    } else if (char === quote) {
      return { text, end: ++cursor.offset };
    } else {
      text += char === "\\" ? scanEscape(cursor) : scanJoint(cursor, 0);
    }
  }
}

const ESCAPES = new Map(
  Object.entries({
    0: "\0",
    a: "\x07",
    b: "\b",
    t: "\t",
    "\t": "\t",
    n: "\n",
    v: "\v",
    f: "\f",
    r: "\r",
    e: "\x1b",
    " ": " ",
    '"': '"',
    "'": "'",
    "\\": "\\",
    N: "\x85",
    _: "\xa0",
    L: "\u2028",
    P: "\u2029",
  }),
);
const CODE_POINT = /x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}/y;

function scanEscape(cursor: Cursor): string {
  const start = cursor.offset++;
  if (cursor.takeBreak()) return scanEmptyLines(cursor, 0);
  const simple = ESCAPES.get(cursor.peek());
  if (simple !== undefined) {
    cursor.offset++;
    return simple;
  }
  const code = Number.parseInt(cursor.take(CODE_POINT).slice(1), 16);
  if (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)) return String.fromCodePoint(code);
  cursor.take(/[xuU][\da-fA-F]*/y);
  throw cursor.fault("this backslash starts no valid escape; double it, or use single quotes", start);
}

/** Reads a `|` or `>` block, and stops after the indentation of the first line that is not part of it. */
export function scanBlock(cursor: Cursor, parentIndent: number): ScannedScalar {
  const header = cursor.take(/[|>](?:[-+][1-9]?|[1-9][-+]?)?/y);
  let end = cursor.offset;
  cursor.take(BLANKS);
  if (cursor.peek() === "#") cursor.take(REST_OF_LINE);
  if (!cursor.takeBreak() && cursor.peek() !== "") {
    throw cursor.fault(`text after "${header.charAt(0)}" must start on the next line; or quote the value`);
  }
  const stated = Number(/\d/.exec(header)?.[0] ?? 0);
  const first = scanIndentation(cursor, stated ? Math.max(parentIndent, 0) + stated : Infinity);
  const indent = stated ? Math.max(parentIndent, 0) + stated : Math.max(first.widest, parentIndent + 1, 1);
  let emptyLines = first.breaks;
  let text = "";
  let lineBreak = "";
  let wasIndented = false;
  while (cursor.column === indent && cursor.peek() !== "") {
    const isIndented = cursor.peek() === " " || cursor.peek() === "\t";
    const folds = header.startsWith(">") && lineBreak === "\n" && !wasIndented && !isIndented;
    text += (folds ? emptyLines || " " : lineBreak + emptyLines) + cursor.take(REST_OF_LINE);
    end = cursor.offset;
    wasIndented = isIndented;
    lineBreak = cursor.takeBreak();
    emptyLines = scanIndentation(cursor, indent).breaks;
  }
  if (!header.includes("-")) text += lineBreak;
  return { text: header.includes("+") ? text + emptyLines : text, end };
}

function scanIndentation(cursor: Cursor, indent: number): { breaks: string; widest: number } {
  for (let breaks = "", widest = 0; ; breaks += cursor.takeBreak()) {
    while (cursor.column < indent && cursor.peek() === " ") cursor.offset++;
    widest = Math.max(widest, cursor.column);
    if (cursor.column < indent && cursor.peek() === "\t") throw cursor.fault(TAB_MESSAGE);
    if (!isBreak(cursor.peek())) return { breaks, widest };
  }
}
