import type { Range } from "../../text/source.js";
import { maximumTokens, missingToken, type Token, type TokenType } from "./token.js";

export class TooManyTokens extends Error {}

/** The state that code and template scanning share. */
export class Scanner {
  readonly tokens: Token[] = [];
  readonly comments: Range[] = [];
  offset: number;
  /** Where the text ends for now: recovery keeps a heredoc's mistakes inside the heredoc. */
  limit: number;
  templateDepth = 0;
  /** A string, heredoc or `${` was left open. */
  isDamaged = false;
  readonly #absent = new Set<string>();

  constructor(
    readonly text: string,
    /** `exact` follows HCL's grammar alone; `recovering` also guesses from the layout where things end. */
    readonly mode: "exact" | "recovering",
  ) {
    this.offset = text.startsWith("\uFEFF") ? 1 : 0;
    this.limit = text.length;
  }

  emit(type: TokenType, end: number, text = this.text.slice(this.offset, end)): void {
    if (this.tokens.length >= maximumTokens) throw new TooManyTokens();
    this.tokens.push({ type, start: this.offset, end, text, isMissing: false });
    this.offset = end;
  }

  emitMissing(type: TokenType): void {
    this.tokens.push(missingToken(type, this.offset));
    this.isDamaged = true;
  }

  /** Where a sticky pattern's match at the offset ends, or the offset itself. */
  endOf(pattern: RegExp): number {
    pattern.lastIndex = this.offset;
    return pattern.test(this.text) ? Math.min(pattern.lastIndex, this.limit) : this.offset;
  }

  /** Remembers a failed search, which would otherwise cost the rest of the file each time. */
  find(needle: string, from: number): number | undefined {
    const found = this.#absent.has(needle) ? -1 : this.text.indexOf(needle, from);
    if (found < 0) this.#absent.add(needle);
    return found >= 0 && found < this.limit ? found : undefined;
  }
}
