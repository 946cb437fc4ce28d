import type { Range } from "../source.js";
import { BLANKS, Cursor, isSeparator, REST_OF_LINE, TAB_MESSAGE } from "./cursor.js";
import { scanBlock, scanPlain, scanQuoted, type ScannedScalar } from "./scalars.js";
import type { ScalarStyle } from "./syntax.js";

export type TokenKind =
  | ScalarStyle
  | "anchor"
  | "alias"
  | "tag"
  | "directive"
  | "block-map"
  | "block-list"
  | "block-end"
  | "key"
  | "end"
  | "---"
  | "..."
  | "["
  | "]"
  | "{"
  | "}"
  | ","
  | "-"
  | ":";

export interface Token extends Range {
  readonly kind: TokenKind;
  readonly column: number;
  readonly text: string;
}

/** A token that turns out to start a key if a `:` follows on its line. */
interface KeyCandidate {
  readonly tokenNumber: number;
  readonly offset: number;
  readonly lineStart: number;
  /** It stands where its map's keys do, so it can be nothing else. */
  readonly isRequired: boolean;
  /** Helm does not wait for a `:` after `{}` or `[]`, so it has read them as a value by then. */
  readonly isReleased?: boolean;
}

const MAX_KEY_LENGTH = 1024;
const TAG = /!(?:<[\w\-;/?:@&=+$,.!~*'()[\]%]+>|[\w\-;/?:@&=+$,.!~*'()[\]%]*)/y;

/** Turns indentation into tokens. It looks no further ahead than Helm, which never sees later faults. */
export class Scanner {
  readonly cursor: Cursor;
  readonly #queue: Token[] = [];
  #taken = 0;
  readonly #indents: number[] = [];
  /** One for the block context, and one for each open bracket. */
  readonly #candidates: (KeyCandidate | undefined)[] = [undefined];
  #keyAllowed = true;
  #lastStart = 0;

  constructor(source: string) {
    this.cursor = new Cursor(source);
  }

  peek(): Token {
    for (;;) {
      const [head] = this.#queue;
      const level = head
        ? this.#candidates.findIndex((key) => key?.tokenNumber === this.#taken && !key.isReleased)
        : -1;
      if (head && (level < 0 || !this.#liveCandidate(level))) return head;
      this.#scan();
    }
  }

  take(): Token {
    const token = this.peek();
    this.#queue.shift();
    this.#taken++;
    return token;
  }

  get #level(): number {
    return this.#candidates.length - 1;
  }

  get #indent(): number {
    return this.#indents.at(-1) ?? -1;
  }

  #scan(): void {
    const { cursor } = this;
    this.#skipToToken();
    const start = cursor.offset;
    const char = cursor.peek();
    const inFlow = this.#level > 0;
    const standsAlone = isSeparator(cursor.peek(1));
    this.#closeBlocks(cursor.column);
    if (char === "" || cursor.atDocumentMarker || (char === "%" && cursor.column === 0)) this.#boundary(char);
    else if (char === "[" || char === "{") this.#openFlow(char);
    else if (char === "]" || char === "}" || char === ",") this.#flowPunctuation(char);
    else if (char === "-" && standsAlone) this.#entry("-", "block-list");
    else if (char === "?" && (inFlow || standsAlone)) this.#entry("key", "block-map");
    else if (char === ":" && (inFlow || standsAlone)) this.#colon();
    else if (char === "&" || char === "*" || char === "!") this.#property(char);
    else if (char === "'" || char === '"') this.#scalar("quoted", () => scanQuoted(cursor));
    else if ((char === "|" || char === ">") && !inFlow)
      this.#scalar("block", () => scanBlock(cursor, this.#indent));
    else if (char === "\t") throw cursor.fault(TAB_MESSAGE);
    else if ("|>%@`".includes(char)) throw cursor.fault(`a value that starts with "${char}" must be quoted`);
    else this.#scalar("plain", () => scanPlain(cursor, this.#indent, inFlow));
    this.#lastStart = start;
  }

  #skipToToken(): void {
    const { cursor } = this;
    for (;;) {
      if (this.#level > 0 || !this.#keyAllowed) cursor.take(BLANKS);
      else while (cursor.peek() === " ") cursor.offset++;
      if (cursor.peek() === "#") cursor.take(REST_OF_LINE);
      if (!cursor.takeBreak()) return;
      if (this.#level === 0) this.#keyAllowed = true;
    }
  }

  #boundary(char: string): void {
    this.#closeBlocks(-1);
    this.#dropCandidate();
    this.#keyAllowed = false;
    if (char === "") {
      // Nothing follows, so no token is left waiting for its `:`.
      this.cursor.lineStart = -1;
      this.#emit("end", 0);
    } else if (char === "%") {
      const start = this.cursor.offset;
      const text = this.cursor.take(REST_OF_LINE);
      if (!/^%(?:YAML[ \t]+\d+\.\d+|TAG[ \t]+!\S*[ \t]+\S+)[ \t]*(?:#|$)/.test(text)) {
        throw this.cursor.fault('a line that starts with "%" is not YAML', start);
      }
      this.cursor.takeBreak();
      this.#queue.push({ kind: "directive", start, end: start + text.length, column: 0, text });
    } else {
      this.#emit(char === "-" ? "---" : "...", 3);
    }
  }

  #openFlow(bracket: "[" | "{"): void {
    this.#noteCandidate();
    this.#candidates.push(undefined);
    this.#keyAllowed = true;
    this.#emit(bracket, 1);
  }

  #flowPunctuation(char: "]" | "}" | ","): void {
    this.#dropCandidate();
    const isCloser = char !== "," && this.#level > 0;
    if (isCloser) this.#candidates.pop();
    const key = this.#candidates[this.#level];
    if (key && isCloser && key.tokenNumber === this.#taken + this.#queue.length - 1) {
      this.#candidates[this.#level] = { ...key, isReleased: true };
    }
    this.#keyAllowed = char === ",";
    this.#emit(char, 1);
  }

  #entry(kind: "-" | "key", block: "block-list" | "block-map"): void {
    if (this.#level === 0 && !this.#keyAllowed) {
      const message =
        kind === "-"
          ? "a list must start on a line of its own; or quote the value"
          : 'a value that starts with "?" must be quoted';
      throw this.cursor.fault(message, this.cursor.offset, this.#lastStart);
    }
    this.#openBlock(block, this.cursor.offset, this.cursor.column, this.#queue.length);
    this.#dropCandidate();
    this.#keyAllowed = kind === "-" || this.#level === 0;
    this.#emit(kind, 1);
  }

  #colon(): void {
    const { cursor } = this;
    const key = this.#liveCandidate(this.#level);
    if (key) {
      const position = key.tokenNumber < this.#taken ? this.#queue.length : key.tokenNumber - this.#taken;
      const column = key.offset - key.lineStart;
      this.#queue.splice(position, 0, { kind: "key", start: key.offset, end: key.offset, column, text: "" });
      this.#openBlock("block-map", key.offset, column, position);
      this.#candidates[this.#level] = undefined;
    } else if (this.#level === 0 && !this.#keyAllowed) {
      if (this.#lastStart >= cursor.lineStart) {
        throw cursor.fault('a value that holds ": " or ends with ":" must be quoted', this.#lastStart);
      }
      const offset = cursor.lineStart + cursor.source.slice(cursor.lineStart, cursor.offset + 1).search(/\S/);
      const message =
        "this key continues the value above it: check its indentation, and the colon and space above";
      throw cursor.fault(message, offset, this.#lastStart);
    } else {
      this.#openBlock("block-map", cursor.offset, cursor.column, this.#queue.length);
    }
    this.#keyAllowed = !key && this.#level === 0;
    this.#emit(":", 1);
  }

  #property(sigil: "&" | "*" | "!"): void {
    const { cursor } = this;
    const { offset: start, column } = cursor;
    this.#noteCandidate();
    this.#keyAllowed = false;
    const text = cursor.take(sigil === "!" ? TAG : /[&*][\w-]*/y);
    const isWellFormed =
      sigil === "!"
        ? isSeparator(cursor.peek()) && text !== "!!" && !/%(?![\da-f]{2})/i.test(text)
        : text.length > 1 && (isSeparator(cursor.peek()) || "?:,]}%@`".includes(cursor.peek()));
    if (!isWellFormed) throw cursor.fault(`a value that starts with "${sigil}" must be quoted`, start);
    const kind = sigil === "!" ? "tag" : sigil === "&" ? "anchor" : "alias";
    this.#queue.push({
      kind,
      start,
      end: cursor.offset,
      column,
      text: kind === "tag" ? text : text.slice(1),
    });
  }

  #scalar(kind: ScalarStyle, scan: () => ScannedScalar): void {
    const { offset: start, column } = this.cursor;
    if (kind === "block") this.#dropCandidate();
    else this.#noteCandidate();
    const { text, end } = scan();
    this.#keyAllowed = kind === "block" || (kind === "plain" && this.cursor.lineStart > end);
    this.#queue.push({ kind, start, end, column, text });
  }

  #emit(kind: TokenKind, length: number): void {
    const { offset: start, column } = this.cursor;
    this.cursor.offset += length;
    this.#queue.push({ kind, start, end: start + length, column, text: "" });
  }

  #openBlock(kind: "block-list" | "block-map", start: number, column: number, position: number): void {
    if (this.#level > 0 || column <= this.#indent) return;
    this.#indents.push(column);
    this.#queue.splice(position, 0, { kind, start, end: start, column, text: "" });
  }

  #closeBlocks(column: number): void {
    while (this.#level === 0 && this.#indent > column) {
      this.#indents.pop();
      this.#emit("block-end", 0);
    }
  }

  #noteCandidate(): void {
    if (!this.#keyAllowed) return;
    this.#dropCandidate();
    const { offset, lineStart, column } = this.cursor;
    const isRequired = this.#level === 0 && this.#indent === column;
    this.#candidates[this.#level] = {
      tokenNumber: this.#taken + this.#queue.length,
      offset,
      lineStart,
      isRequired,
    };
  }

  #liveCandidate(level: number): KeyCandidate | undefined {
    const key = this.#candidates[level];
    const { lineStart, offset } = this.cursor;
    if (key && (key.lineStart !== lineStart || key.offset + MAX_KEY_LENGTH < offset))
      this.#dropCandidate(level);
    return this.#candidates[level];
  }

  #dropCandidate(level = this.#level): void {
    const key = this.#candidates[level];
    if (key?.isRequired) {
      throw this.cursor.fault(
        'this line is neither "key: value" nor indented as part of the value above',
        key.offset,
      );
    }
    this.#candidates[level] = undefined;
  }
}
