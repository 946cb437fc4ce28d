import { unicodeEscape } from "../../text/phrases.js";

/** The kinds of literal that can hold text. `plain` is a file without escapes, `name` a bare object key. */
export type Quoting = "quoted" | "heredoc" | "file" | "json" | "plain" | "name";

export function quoteString(text: string): string {
  return `"${escapeLiteral(text, "quoted")}"`;
}

/** The source text that reads as `text` inside a literal. A `name` is escaped for the quotes that it needs. */
export function escapeLiteral(text: string, quoting: Quoting): string {
  if (quoting === "plain") return text;
  const inert = text.replace(/([$%])\{/g, "$1$1{");
  if (quoting === "heredoc" || quoting === "file") return inert;
  return inert.replace(/["\\\p{Cc}\u2028\u2029]/gu, escapeCharacter);
}

/** An object key, bare where HCL allows it. */
export function formatKey(key: string): string {
  return isIdentifier(key) && !KEYWORDS.has(key) ? key : quoteString(key);
}

export function isIdentifier(text: string): boolean {
  return /^[A-Za-z_][\w-]*$/.test(text);
}

export function unusedName(base: string, isTaken: (name: string) => boolean): string {
  let name = base;
  for (let count = 2; isTaken(name); count++) name = `${base}_${count}`;
  return name;
}

/** A leading `for` starts a loop; the others are legal as keys, but read like values. */
const KEYWORDS = new Set(["for", "null", "true", "false"]);

const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  '"': '\\"',
  "\\": "\\\\",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
};

function escapeCharacter(character: string): string {
  return SHORT_ESCAPES[character] ?? unicodeEscape(character);
}
