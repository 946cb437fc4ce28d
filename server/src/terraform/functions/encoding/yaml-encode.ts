import { sortedMembers } from "../../values/inspect.js";
import { toText } from "../../values/primitive.js";
import { Text } from "../../values/text.js";
import type { ListValue, MapValue, Member, Value } from "../../values/value.js";
import type { Output } from "./output.js";

const INDENT = 2;
const FOLD_COLUMN = 80;
const MAX_SIMPLE_KEY_BYTES = 128;

/** Writes the very text that Terraform does, since users embed, indent and compare it. */
export function encodeYaml(value: Value, output: Output): void {
  const isCollection = value.kind === "list" || value.kind === "map";
  writeValue(value, isCollection ? 0 : INDENT, output);
  output.within(value, () => {
    startLine(0, output);
    if (!isCollection && value.kind !== "string") output.punctuate("...\n");
  });
}

/** `indent` is for the lines after the first. */
function writeValue(value: Value, indent: number, output: Output): void {
  output.within(value, () => {
    if (value.kind === "null") output.punctuate("null");
    else if (value.kind === "string") writeString(value.text, indent, output);
    else if (value.kind === "list" || value.kind === "map") writeCollection(value, indent, output);
    else output.write(toText(value) ?? Text.empty);
  });
}

function isBlock(value: Value): boolean {
  if (value.kind !== "list" && value.kind !== "map") return false;
  return (value.kind === "list" ? value.items.length : value.members.size) > 0 || !!value.rest?.length;
}

function writeCollection(collection: ListValue | MapValue, indent: number, output: Output): void {
  if (!isBlock(collection)) return output.punctuate(collection.kind === "list" ? "[]" : "{}");
  const known = collection.kind === "list" ? collection.items : sortedMembers(collection);
  for (const [index, element] of [...known, ...(collection.rest ?? [])].entries()) {
    if (index > 0) startLine(indent, output);
    if ("key" in element) writeMember(element, indent, output);
    else {
      if (collection.kind === "list") output.punctuate("- ");
      writeValue(element, indent + INDENT, output);
    }
  }
}

function writeMember({ key, value }: Member, indent: number, output: Output): void {
  if (/[\n\r\x85\u2028\u2029]/.test(key.chars) || Buffer.byteLength(key.chars) > MAX_SIMPLE_KEY_BYTES) {
    output.punctuate("? ");
    writeString(key, indent + INDENT, output);
    startLine(indent, output);
  } else {
    writeQuoted(key, undefined, output);
    if (isBlock(value)) {
      const inner = value.kind === "list" ? indent : indent + INDENT;
      output.punctuate(":");
      startLine(inner, output);
      return writeValue(value, inner, output);
    }
  }
  output.punctuate(": ");
  writeValue(value, indent + INDENT, output);
}

function startLine(indent: number, output: Output): void {
  output.punctuate((output.column > 0 ? "\n" : "") + " ".repeat(indent));
}

/** Tabs, emoji and the byte order mark do not count as printable. */
const PRINTABLE = String.raw`\x20-\x7e\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd`;
const NOT_FOR_BLOCK = new RegExp(String.raw`[^\n${PRINTABLE}]| [\n\u2028\u2029]| $`, "u");
const SPACE_OR_ESCAPE = new RegExp(String.raw`[^${PRINTABLE}]|["\\\u2028\u2029 ]`, "gu");

function writeString(text: Text, indent: number, output: Output): void {
  const { chars } = text;
  if (!chars.includes("\n") || NOT_FOR_BLOCK.test(chars)) return writeQuoted(text, indent, output);
  const chomping = chars === "\n" || chars.endsWith("\n\n") ? "+" : chars.endsWith("\n") ? "" : "-";
  output.punctuate(`|${/^[ \n]/.test(chars) ? INDENT : ""}${chomping}\n`);
  for (const { 0: line, index } of chars.matchAll(/[^\n]+\n?|\n/g)) {
    if (line !== "\n") startLine(indent, output);
    output.write(text.slice(index, index + line.length));
  }
}

/** Long lines are folded at a space, except in a key, for which there is no `indent`. */
function writeQuoted(text: Text, indent: number | undefined, output: Output): void {
  const { chars } = text;
  output.punctuate('"');
  output.writeEscaped(text, SPACE_OR_ESCAPE, (character, offset) => {
    if (character !== " ") return escape(character);
    const isInside = offset > 0 && offset < chars.length - 1 && chars[offset - 1] !== " ";
    if (indent === undefined || !isInside || output.column <= FOLD_COLUMN) return character;
    return `\n${" ".repeat(indent)}${chars[offset + 1] === " " ? "\\" : ""}`;
  });
  output.punctuate('"');
}

const ESCAPED = '\0\x07\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029';
const ESCAPE_LETTERS = '0abtnvfre"\\NLP';

function escape(character: string): string {
  const letter = ESCAPE_LETTERS[ESCAPED.indexOf(character)];
  if (letter) return `\\${letter}`;
  const code = character.codePointAt(0) ?? 0;
  const [prefix, width] = code <= 0xff ? ["x", 2] : code <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${prefix}${code.toString(16).toUpperCase().padStart(width, "0")}`;
}
