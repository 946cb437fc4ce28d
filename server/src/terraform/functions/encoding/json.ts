import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { rangeOf } from "../../../hcl/json/document.js";
import { unicodeEscape } from "../../../text/phrases.js";
import { withRest } from "../../evaluate/loop.js";
import { makeMember } from "../../evaluate/object.js";
import { sortedMembers } from "../../values/inspect.js";
import { boolValue, listValue, mapValue, nullValue, numberValue, stringValue } from "../../values/make.js";
import { parseNumber } from "../../values/number.js";
import { toText } from "../../values/primitive.js";
import { HOLE, Text } from "../../values/text.js";
import type { ListValue, MapValue, Member, UnknownValue, Value } from "../../values/value.js";
import { type Decoding, Undecodable } from "./decoding.js";
import type { Output } from "./output.js";

export function encodeJson(value: Value, output: Output): void {
  output.within(value, () => {
    if (value.kind === "null") output.punctuate("null");
    else if (value.kind === "string") writeString(value.text, output);
    else if (value.kind === "list" || value.kind === "map") writeCollection(value, output);
    else output.write(toText(value) ?? Text.empty);
  });
}

function writeCollection(collection: ListValue | MapValue, output: Output): void {
  const known = collection.kind === "list" ? collection.items : sortedMembers(collection);
  output.punctuate(collection.kind === "list" ? "[" : "{");
  for (const [index, element] of [...known, ...(collection.rest ?? [])].entries()) {
    if (index > 0) output.punctuate(",");
    if ("key" in element) {
      writeString(element.key, output);
      output.punctuate(":");
    }
    encodeJson("key" in element ? element.value : element, output);
  }
  output.punctuate(collection.kind === "list" ? "]" : "}");
}

/** Go also escapes what is unsafe in HTML. */
const NEEDS_ESCAPE = /["\\<>&\u2028\u2029]|[^ -\uffff]/g;

function writeString(text: Text, output: Output): void {
  output.punctuate('"');
  output.writeEscaped(text, NEEDS_ESCAPE, (character) => {
    const escaped = JSON.stringify(character).slice(1, -1);
    return escaped === character ? unicodeEscape(character) : escaped;
  });
  output.punctuate('"');
}

const STRING_OR_HOLE = new RegExp(String.raw`"[^"\\]*(?:\\.[^"\\]*)*"?|${HOLE}`, "gs");

export function decodeJson(decoding: Decoding): Value {
  // A digit stands in for each unknown value, so that the text parses with its offsets unchanged.
  const { chars, isKnown } = decoding.text;
  const json = isKnown ? chars : chars.replace(STRING_OR_HOLE, (match) => (match === HOLE ? "1" : match));
  const errors: ParseError[] = [];
  const root = parseTree(json, errors, { disallowComments: true });
  if (!root || errors.length > 0) throw new Undecodable("the text is not JSON");
  return readNode(root, decoding);
}

function readNode(node: Node, decoding: Decoding): Value {
  const range = rangeOf(node);
  const origin = decoding.originOf(range);
  const children = node.children ?? [];
  if (node.type === "object") return readObject(node, decoding);
  if (node.type === "array") {
    return listValue(
      children.map((child) => readNode(child, decoding)),
      origin,
      decoding.marks,
    );
  }
  if (node.type === "string") return stringValue(decoding.tracedQuoted(String(node.value), range), origin);
  const { chars, marks, isKnown } = decoding.slice(range);
  if (!isKnown) return decoding.unknownAt(range);
  if (node.type === "null") return nullValue(origin, marks);
  if (node.type === "boolean") return boolValue(chars === "true", origin, marks);
  return parseNumber(chars, origin, marks) ?? numberValue(Number(chars), origin, marks);
}

function readObject(node: Node, decoding: Decoding): Value {
  const members: Member[] = [];
  const rest: UnknownValue[] = [];
  for (const { children: [key, value] = [] } of node.children ?? []) {
    if (!key || !value) continue;
    const site = decoding.originOf(rangeOf(value));
    const member = makeMember(readNode(key, decoding), readNode(value, decoding), site);
    if ("kind" in member) rest.push(member);
    else members.push(member);
  }
  return withRest(mapValue(members, decoding.originOf(rangeOf(node)), decoding.marks), rest);
}
