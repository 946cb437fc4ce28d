import type { Range } from "../../../text/source.js";
import { parseYaml } from "../../../text/yaml/parser.js";
import { YamlFault, type YamlMap, type YamlNode, type YamlScalar } from "../../../text/yaml/syntax.js";
import { withRest } from "../../evaluate/loop.js";
import { makeMember } from "../../evaluate/object.js";
import { knownString } from "../../values/inspect.js";
import { listValue, mapValue, stringValue } from "../../values/make.js";
import { HOLE } from "../../values/text.js";
import type { Member, UnknownValue, Value } from "../../values/value.js";
import { type Decoding, Undecodable } from "./decoding.js";
import { resolvePlainScalar } from "./yaml-scalar.js";

const SUPPORTED_TAG = /^!!(str|int|float|bool|null|binary|timestamp|merge)$/;

/** Terraform's YAML library is a fork of Helm's, so the two have one grammar. */
export function decodeYaml(decoding: Decoding): Value {
  const { chars } = decoding.text;
  const parsed = parseYaml(chars);
  if (parsed instanceof YamlFault) throw new Undecodable("the text is not YAML", parsed.code === "syntax");
  const { root, rest } = parsed;
  if (root.end === 0) throw new Undecodable("the text has no YAML document");
  if (
    rest &&
    chars
      .slice(rest.start)
      .replace(/^\.\.\.(?!\S)|#.*/gm, "")
      .trim()
  ) {
    throw new Undecodable("the text is not one YAML document");
  }
  return new Reader(decoding).read(root);
}

class Reader {
  /** An alias shares the value of its anchor. */
  readonly #values = new Map<YamlNode, Value>();

  constructor(readonly decoding: Decoding) {}

  read(node: YamlNode): Value {
    let value = this.#values.get(node);
    if (!value) this.#values.set(node, (value = this.#readAfresh(node)));
    return value;
  }

  #readAfresh(node: YamlNode): Value {
    const { decoding } = this;
    if (node.kind === "alias") return this.read(node.target);
    if (node.kind === "scalar") return this.#readScalar(node);
    if (node.tag !== undefined && node.tag !== (node.kind === "map" ? "!!map" : "!!seq")) {
      throw new Undecodable("a tag is not supported");
    }
    if (node.kind === "map") return this.#readMap(node);
    const items = node.items.map((item) => this.read(item));
    return listValue(items, decoding.originOf(node), decoding.marks);
  }

  #readMap(node: YamlMap): Value {
    const { decoding } = this;
    const members: Member[] = [];
    const rest: UnknownValue[] = [];
    for (const pair of node.pairs) {
      const key = this.read(pair.key);
      if (key.kind === "null" || key.kind === "list" || key.kind === "map") {
        throw new Undecodable("a key is not a string");
      }
      const value = this.read(pair.value);
      if (knownString(key) !== "<<") {
        const member = makeMember(key, value, decoding.originOf(pair.value));
        if ("kind" in member) rest.push(member);
        else members.push(member);
      } else if (value.kind === "map") {
        // Unlike in other readers, a merge overrides the keys before it.
        decoding.args.spend(value.members.size);
        for (const member of value.members.values()) members.push(member);
        rest.push(...(value.rest ?? []));
      } else throw new Undecodable("only one map can be merged");
    }
    return withRest(mapValue(members, decoding.originOf(node), decoding.marks), rest);
  }

  /** A block's text includes the line break after it. */
  #withLineEnd({ style, start, end }: YamlScalar): Range {
    return { start, end: style === "block" && this.decoding.text.chars[end] === "\n" ? end + 1 : end };
  }

  #readScalar(node: YamlScalar): Value {
    const { decoding } = this;
    const { style, tag } = node;
    if (tag !== undefined && !SUPPORTED_TAG.test(tag)) throw new Undecodable("a tag is not supported");
    if (style === "plain" && node.text === HOLE && !decoding.text.isKnown) return decoding.unknownAt(node);
    const origin = decoding.originOf(node);
    const text =
      style === "quoted"
        ? decoding.tracedQuoted(node.text, node)
        : decoding.traced(node.text, this.#withLineEnd(node));
    if (tag === "!!str" || style === "quoted" || (style === "block" && !tag)) {
      return stringValue(text, origin, decoding.marks);
    }
    const resolved = resolvePlainScalar(text.chars, origin, text.marks | decoding.marks);
    if (tag && !resolved) throw new Undecodable("a tagged value is not understood", false);
    return resolved ?? stringValue(text, origin);
  }
}
