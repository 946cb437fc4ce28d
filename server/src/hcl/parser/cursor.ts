import type { Range } from "../../text/source.js";
import type { Invalid, Name, ParseError } from "../ast.js";
import {
  type Closer,
  indexAfter,
  isCloser,
  isOpener,
  maximumNesting,
  missingToken,
  type Token,
  type TokenType,
} from "./token.js";

/** A position in the tokens, the errors so far, and the means to get past one. */
export class Cursor {
  readonly errors: ParseError[] = [];
  /** True inside brackets, parentheses and `${`; false in bodies and objects. */
  ignoresNewlines = false;
  /** An error was just reported. Others follow from it, so none is reported until the next item starts. */
  isRecovering = false;
  /** The end of the last token read, newlines aside. */
  lastEnd = 0;
  readonly #tokens: readonly Token[];
  readonly #endToken: Token;
  #index = 0;
  #depth = 0;
  /** Of the tallest subtree finished at the current depth. */
  #height = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
    this.#endToken = tokens.at(-1) ?? missingToken("end", 0);
  }

  peek(): Token {
    const token = this.#tokens[this.#index] ?? this.#endToken;
    return token.type === "newline" && this.ignoresNewlines ? this.peekPastNewlines() : token;
  }

  peekPastNewlines(): Token {
    return this.#tokenAt(this.#indexPastNewlines());
  }

  /** The last token read. */
  previous(): Token | undefined {
    return this.#tokens[this.#index - 1];
  }

  next(): Token {
    if (this.ignoresNewlines) this.skipNewlines();
    const token = this.#tokens[this.#index++] ?? this.#endToken;
    if (token.type !== "newline") this.lastEnd = token.end;
    return token;
  }

  accept(type: TokenType): Token | undefined {
    return this.peek().type === type ? this.next() : undefined;
  }

  acceptKeyword(keyword: string): boolean {
    const { type, text } = this.peek();
    return type === "identifier" && text === keyword && this.next() !== undefined;
  }

  expect(type: TokenType, expected = `"${type}"`): Token | undefined {
    const token = this.accept(type);
    if (!token) this.failExpecting(expected);
    return token;
  }

  expectName(expected: string): Name | undefined {
    const token = this.expect("identifier", expected);
    return token && { start: token.start, end: token.end, text: token.text };
  }

  skipNewlines(): void {
    this.#index = this.#indexPastNewlines();
  }

  /** Whether exactly these tokens come next, newlines included. */
  isAt(...types: TokenType[]): boolean {
    return types.every((type, ahead) => this.#tokenAt(this.#index + ahead).type === type);
  }

  isAtNewline(): boolean {
    return this.#tokenAt(this.#index).type === "newline";
  }

  /** Nothing more belongs to the innermost bracket, sequence or file. */
  isAtGroupEnd(): boolean {
    const { type } = this.peek();
    return isCloser(type) || type === "sequence-end" || type === "end";
  }

  /** Reads what lies between the next token, which opens a bracket or a sequence, and its closer. */
  enclosed<Content>(
    closer: Closer | "sequence-end",
    newlines: "ignored" | "significant",
    read: () => Content,
  ): Content {
    const errorCount = this.errors.length;
    const opener = this.next();
    if (opener.isMissing) this.fail(opener, `Expected "${opener.type}" at the end of this line.`);
    const outer = this.ignoresNewlines;
    this.ignoresNewlines = newlines === "ignored";
    const content = read();
    const spelling = closer === "sequence-end" ? "}" : closer;
    if (this.peek().type !== closer) this.failExpecting(`"${spelling}"`);
    this.skipUntil(() => false);
    // Brackets inside a sequence are not paired beforehand.
    while (closer === "sequence-end" && isCloser(this.peek().type)) {
      this.next();
      this.skipUntil(() => false);
    }
    if (this.accept(closer)?.isMissing) {
      // An earlier error can be why the closer was not found, but an escape never moves a bracket.
      if (this.errors.slice(errorCount).every(({ code }) => code === "invalid-escape")) {
        this.fail(opener, `This "${opener.text}" is never closed. Add "${spelling}".`);
      }
      this.isRecovering = true;
    }
    this.ignoresNewlines = outer;
    return content;
  }

  /** Skips whole brackets and strings, up to a token that `stopsAt` accepts or the end of the group. */
  skipUntil(stopsAt: (type: TokenType) => boolean): void {
    for (let depth = 0; ;) {
      const { type } = this.#tokenAt(this.#index);
      if (type === "end" || type === "sequence-end") return;
      if (depth === 0 && (isCloser(type) || stopsAt(type))) return;
      if (isOpener(type)) depth++;
      else if (isCloser(type)) depth--;
      this.#index = indexAfter(this.#tokens, this.#index);
      if (type !== "newline") this.lastEnd = this.#tokenAt(this.#index - 1).end;
    }
  }

  /** Reads a child node, unless that would pass the nesting limit. */
  nested<Node>(read: (cursor: Cursor) => Node): Node | Invalid {
    if (this.#depth >= maximumNesting) {
      this.#failLimit(this.peek());
      return this.invalidFrom(this.peek().start);
    }
    const siblingHeight = this.#height;
    this.#height = 0;
    this.#depth++;
    const node = read(this);
    this.#depth--;
    this.#height = Math.max(siblingHeight, this.#height + 1);
    return node;
  }

  /** Counts a node that is put on top of those already read, as in `a + b + c`. False past the limit. */
  grow(): boolean {
    if (this.#depth + ++this.#height <= maximumNesting) return true;
    this.#failLimit(this.peek());
    this.#height = 0;
    return false;
  }

  /** Reads an operand, whose height does not build on that of the operands before it. */
  beside<Node>(read: () => Node): Node {
    const siblingHeight = this.#height;
    this.#height = 0;
    const node = read();
    this.#height = Math.max(siblingHeight, this.#height);
    return node;
  }

  invalidFrom(start: number): Invalid {
    return { kind: "invalid", start, end: Math.max(start, this.lastEnd) };
  }

  /** Reports an error after which the tokens still make sense. */
  report({ start, end }: Range, code: ParseError["code"], message: string): void {
    this.errors.push({ start, end, code, message });
  }

  fail(range: Range, message: string): void {
    if (!this.isRecovering) this.report(range, "syntax", message);
    this.isRecovering = true;
  }

  failExpecting(expected: string): void {
    const token = this.peek();
    if (token.type === "invalid") return this.fail(token, token.text);
    if (token.type !== "newline" && token.type !== "end" && !token.isMissing) {
      return this.fail(token, `Expected ${expected}, but found ${describe(token)}.`);
    }
    // There is nothing to underline at the end of a line, so point at what came last.
    const previous = this.previous() ?? token;
    this.fail(previous, `Expected ${expected}${previous === token ? "" : ` after ${describe(previous)}`}.`);
  }

  #failLimit(range: Range): void {
    const message = `This is not checked: it has more than ${maximumNesting} levels of nesting or chained operations.`;
    if (this.errors.at(-1)?.code !== "limit") this.report(range, "limit", message);
    this.isRecovering = true;
  }

  #indexPastNewlines(): number {
    let index = this.#index;
    while (this.#tokens[index]?.type === "newline") index++;
    return index;
  }

  #tokenAt(index: number): Token {
    return this.#tokens[index] ?? this.#endToken;
  }
}

function describe({ type, text }: Token): string {
  if (type === "template-start" || type === "template-end") return "a string";
  if (type === "newline") return "this line";
  return `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;
}
