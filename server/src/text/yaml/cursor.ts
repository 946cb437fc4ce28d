import { YamlFault } from "./syntax.js";

/** A position in YAML text. */
export class Cursor {
  offset = 0;
  lineStart = 0;

  constructor(readonly source: string) {
    if (source.startsWith("\uFEFF")) this.offset = this.lineStart = 1;
  }

  get column(): number {
    return this.offset - this.lineStart;
  }

  /** Empty at the end. */
  peek(ahead = 0): string {
    return this.source.charAt(this.offset + ahead);
  }

  /** Consumes what a sticky pattern matches here, which must not be a line break. */
  take(pattern: RegExp): string {
    const start = (pattern.lastIndex = this.offset);
    if (pattern.test(this.source)) this.offset = pattern.lastIndex;
    return this.source.slice(start, this.offset);
  }

  /** Consumes one line break, if there is one, and gives what it stands for in a value. */
  takeBreak(): string {
    const char = this.peek();
    if (!isBreak(char)) return "";
    this.offset += char === "\r" && this.peek(1) === "\n" ? 2 : 1;
    this.lineStart = this.offset;
    return char === "\u2028" || char === "\u2029" ? char : "\n";
  }

  get atDocumentMarker(): boolean {
    if (this.column !== 0) return false;
    const marker = this.source.slice(this.offset, this.offset + 3);
    return (marker === "---" || marker === "...") && isSeparator(this.peek(3));
  }

  /** A fault at `offset`, decided by the text from `since` up to here. */
  fault(message: string, offset = this.offset, since = offset): YamlFault {
    return new YamlFault(message, offset, { start: since, end: this.offset });
  }
}

export const BREAKS = "\\r\\n\\u0085\\u2028\\u2029";
export const BLANKS = /[ \t]*/y;
export const REST_OF_LINE = new RegExp(`[^${BREAKS}]*`, "y");
export const TAB_MESSAGE = "YAML does not allow tabs for indentation";

export function isBreak(char: string): boolean {
  return char === "\n" || char === "\r" || char === "\u0085" || char === "\u2028" || char === "\u2029";
}

export function isSeparator(char: string): boolean {
  return char === " " || char === "" || char === "\t" || isBreak(char);
}
