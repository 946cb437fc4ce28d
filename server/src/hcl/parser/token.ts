import type { Range } from "../../text/source.js";
import type { BinaryOperator } from "../ast.js";

export interface Token extends Range {
  readonly type: TokenType;
  /** As written, but decoded for an escape. For an `invalid` token, what is wrong with it. */
  readonly text: string;
  /** Not in the text: supplied so that every bracket, string and heredoc has both ends. */
  readonly isMissing: boolean;
}

export type Opener = "{" | "[" | "(";
export type Closer = "}" | "]" | ")";
export type Punctuation =
  BinaryOperator | Opener | Closer | "=" | "=>" | "!" | "?" | ":" | "::" | "," | "." | "...";

export type TokenType =
  | Punctuation
  | "identifier"
  | "number"
  | "newline"
  | "invalid"
  | "end"
  | "template-start"
  | "template-end"
  | "text"
  | "invalid-escape"
  | "interpolation-start"
  | "directive-start"
  | "sequence-end";

/** Trees are walked recursively, so none is deeper than this. An operator or a `.name` counts as a level. */
export const maximumNesting = 256;
/** In one file. Ordinary code has that many in some 5 MB. */
export const maximumTokens = 1_000_000;

export const closerOf = { "{": "}", "[": "]", "(": ")" } as const;
export const openerOf = { "}": "{", "]": "[", ")": "(" } as const;

export function isOpener(type: TokenType): type is Opener {
  return type === "{" || type === "[" || type === "(";
}

export function isCloser(type: TokenType): type is Closer {
  return type === "}" || type === "]" || type === ")";
}

export function missingToken(type: TokenType, offset: number): Token {
  return { type, start: offset, end: offset, text: "", isMissing: true };
}

/** The index of the token after the one at `index`, counting a whole template as one. */
export function indexAfter(tokens: readonly Token[], index: number): number {
  let depth = 0;
  do {
    const type = tokens[index++]?.type;
    if (type === "template-start") depth++;
    else if (type === "template-end") depth--;
  } while (depth > 0 && index < tokens.length);
  return index;
}
