import type { Text } from "../../terraform/values/text.js";
import type { Range } from "../../text/source.js";
import type { ValuesPath } from "../values/node.js";

/** Offsets are in the name. A key's leave out the dots around it, and an index's include its brackets. */
export type SetSegment = KeySegment | IndexSegment;

export interface KeySegment extends Range {
  readonly kind: "key";
  /** Without its escapes. Unknown parts stay `HOLE`. */
  readonly key: string;
}

export interface IndexSegment extends Range {
  readonly kind: "index";
  /** Undefined when it is unknown, unclosed or not an integer. */
  readonly index: number | undefined;
}

/** Splits a `set` name where Helm does. Half-typed and faulty names give segments too, and keys can be empty. */
export function parseSetName({ chars }: Text): SetSegment[] {
  const segments: SetSegment[] = [];
  for (let start = 0; ;) {
    const key = readUntil(chars, start, ".[");
    const followsIndex = segments.at(-1)?.end === start;
    if (!followsIndex || key.end > start) segments.push({ kind: "key", key: key.text, start, end: key.end });
    if (key.stop === undefined) return segments;
    start = key.end + 1;
    if (key.stop === ".") continue;
    const digits = readUntil(chars, start, "]");
    const index = digits.stop ? parseInt64(digits.text) : undefined;
    start = Math.min(digits.end + 1, chars.length);
    segments.push({
      kind: "index",
      index: index === undefined ? undefined : Number(index),
      start: key.end,
      end: start,
    });
  }
}

/** No name reaches the empty key: Helm stores nothing there. */
export function escapeSetKey(key: string): string {
  return key.replace(/[\\.[,=]/g, "\\$&");
}

export function formatSetName(path: ValuesPath): string {
  return path
    .map((step, index) =>
      typeof step === "number" ? `[${step}]` : (index > 0 ? "." : "") + escapeSetKey(step),
    )
    .join("");
}

/** No escape turns off `guessType`: text such as `true` or `1` needs `type = "string"` as well. */
export function escapeSetValue(text: string): string {
  return text.replace(/[\\,]|^\{/g, "\\$&");
}

/** What Helm makes of an unescaped value when `type` is not `string`. */
export function guessType(text: string): string | bigint | boolean | null {
  if (/^true$/iu.test(text)) return true;
  if (/^false$/iu.test(text)) return false;
  if (/^null$/iu.test(text)) return null;
  if (text.startsWith("0") && text !== "0") return text;
  return parseInt64(text) ?? text;
}

export function parseInt64(text: string): bigint | undefined {
  const digits = /^([-+]?)0*(\d{1,19})$/.exec(text);
  if (!digits) return undefined;
  const integer = BigInt(`${digits[1]}${digits[2]}`);
  return BigInt.asIntN(64, integer) === integer ? integer : undefined;
}

export interface Token extends Range {
  /** Without its escapes. */
  readonly text: string;
  /** The character at `end`, or undefined at the end of the input. */
  readonly stop: string | undefined;
}

/** Reads up to the first unescaped stop. A backslash escapes any character, and a final one is dropped. */
export function readUntil(chars: string, start: number, stops: string): Token {
  let text = "";
  for (let end = start; end < chars.length; end++) {
    const char = chars.charAt(end);
    if (stops.includes(char)) return { text, start, end, stop: char };
    text += char === "\\" ? chars.charAt(++end) : char;
  }
  return { text, start, end: chars.length, stop: undefined };
}

/** The segment as a step of a values path. An index that cannot be read counts as 0. */
export function stepOf(segment: SetSegment): string | number {
  return segment.kind === "key" ? segment.key : (segment.index ?? 0);
}
