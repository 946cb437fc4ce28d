export interface Token {
  readonly kind: "string" | "number" | "field" | "variable" | "word" | "sign";
  /** A string is decoded, and a field has no dot. */
  readonly text: string;
  readonly afterSpace: boolean;
}

export interface ScannedAction {
  /** Empty for a comment; undefined for a malformed action. */
  readonly tokens: readonly Token[] | undefined;
  readonly end: number;
  readonly trimsAfter: boolean;
}

/** Bounds the depth of an expression's tree, which grows with each parenthesis, pipe and field. */
export const MAX_ACTION_TOKENS = 4000;

const TOKEN =
  /(\s*)(?:(-?\}\})|\.([\p{L}_][\p{L}\p{N}_]*)|(\$[\p{L}\p{N}_]*)|([\p{L}_][\p{L}\p{N}_]*)|([-+]?\.?\d[\w.]*(?:(?<=[eEpP])[-+]\d+)?|'(?:\\[^'\n]*'?|[^'\\\n]{1,2})')|(:=|[=|(),.])|(["`]))/uy;
const COMMENT_END = /\s*(-?)\}\}/y;

/** Scans from just after `{{` or `{{- ` to just after the closing braces, or to one token past the limit. */
export function scanAction(source: string, start: number): ScannedAction {
  if (source.startsWith("/*", start)) return scanComment(source, start);
  const tokens: Token[] = [];
  for (let position = start; ;) {
    if (tokens.length > MAX_ACTION_TOKENS) return { tokens, end: source.length, trimsAfter: false };
    TOKEN.lastIndex = position;
    const match = TOKEN.exec(source);
    if (!match) return skipMalformed(source, position);
    const [, space, close, field, variable, word, number, sign, quote] = match;
    const afterSpace = space !== "";
    position = TOKEN.lastIndex;
    if (close) return { tokens, end: position, trimsAfter: close.length === 3 };
    if (field) tokens.push({ kind: "field", text: field, afterSpace });
    else if (variable) tokens.push({ kind: "variable", text: variable, afterSpace });
    else if (word) tokens.push({ kind: "word", text: word, afterSpace });
    else if (number) tokens.push({ kind: "number", text: number, afterSpace });
    else if (sign) tokens.push({ kind: sign === "." ? "variable" : "sign", text: sign, afterSpace });
    else {
      const end = quote === "`" ? source.indexOf("`", position) : findClosingQuote(source, position);
      if (end < 0) return skipMalformed(source, position);
      const raw = source.slice(position, end);
      tokens.push({ kind: "string", text: quote === "`" ? raw : unescape(raw), afterSpace });
      position = end + 1;
    }
  }
}

function scanComment(source: string, start: number): ScannedAction {
  const close = source.indexOf("*/", start + 2);
  if (close < 0) return skipMalformed(source, source.length);
  COMMENT_END.lastIndex = close + 2;
  const match = COMMENT_END.exec(source);
  return match
    ? { tokens: [], end: COMMENT_END.lastIndex, trimsAfter: match[1] === "-" }
    : skipMalformed(source, close);
}

function skipMalformed(source: string, from: number): ScannedAction {
  const close = source.indexOf("}}", from);
  return { tokens: undefined, end: close < 0 ? source.length : close + 2, trimsAfter: false };
}

function findClosingQuote(source: string, from: number): number {
  for (let index = from; index < source.length && source[index] !== "\n"; index++) {
    if (source[index] === '"') return index;
    if (source[index] === "\\") index++;
  }
  return -1;
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r" };

function unescape(raw: string): string {
  return raw.replace(/\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|.)/g, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}
