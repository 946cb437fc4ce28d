import { isAlias, isMap, isScalar, type ParsedNode, parseDocument, type Scalar, type YAMLMap } from "yaml";
import type { Range } from "../../../text/source.js";
import { withRest } from "../../evaluate/loop.js";
import { makeMember } from "../../evaluate/object.js";
import { knownString } from "../../values/inspect.js";
import { listValue, mapValue, nullValue, stringValue } from "../../values/make.js";
import { HOLE } from "../../values/text.js";
import type { Member, UnknownValue, Value } from "../../values/value.js";
import { type Decoding, Undecodable } from "./decoding.js";
import { resolvePlainScalar } from "./yaml-scalar.js";

/** The library follows YAML 1.2 and Terraform 1.1. These errors are errors in both. */
const CERTAIN_ERRORS = new Set(["BLOCK_AS_IMPLICIT_KEY", "MULTIPLE_DOCS"]);
const STANDARD_TAG = "tag:yaml.org,2002:";
const SUPPORTED_TAG = /^tag:yaml\.org,2002:(str|int|float|bool|null|binary|timestamp|merge|map|seq)$/;

export function decodeYaml(decoding: Decoding): Value {
  const options = { schema: "failsafe", uniqueKeys: false, merge: false, prettyErrors: false } as const;
  const { contents, errors } = parseDocument(decoding.text.chars, options);
  const [error] = errors;
  if (error) throw new Undecodable("the text is not one YAML document", CERTAIN_ERRORS.has(error.code));
  if (!contents) throw new Undecodable("the text has no YAML document");
  return new Reader(decoding).read(contents);
}

class Reader {
  /** Undefined while the anchor's own node is being read. */
  readonly #anchors = new Map<string, Value | undefined>();

  constructor(readonly decoding: Decoding) {}

  read(node: ParsedNode): Value {
    if (isAlias(node)) {
      const value = this.#anchors.get(node.source);
      if (!value) throw new Undecodable("an alias has no complete anchor before it");
      return value;
    }
    if (node.tag && !SUPPORTED_TAG.test(node.tag)) throw new Undecodable("a tag is not supported");
    if (node.anchor) this.#anchors.set(node.anchor, undefined);
    const { decoding } = this;
    let value: Value;
    if (isScalar(node)) value = this.#readScalar(node);
    else if (isMap(node)) value = this.#readMap(node);
    else {
      const items = node.items.map((item) => this.read(item));
      value = listValue(items, decoding.originOf(rangeOf(node)), decoding.marks);
    }
    if (node.anchor) this.#anchors.set(node.anchor, value);
    return value;
  }

  #readMap(node: YAMLMap.Parsed): Value {
    const { decoding } = this;
    const members: Member[] = [];
    const rest: UnknownValue[] = [];
    for (const pair of node.items) {
      const key = this.read(pair.key);
      if (key.kind === "null" || key.kind === "list" || key.kind === "map") {
        throw new Undecodable("a key is not a string");
      }
      const site = decoding.originOf(rangeOf(pair.value ?? pair.key));
      const value = pair.value ? this.read(pair.value) : nullValue(site, decoding.marks);
      if (knownString(key) !== "<<") {
        const member = makeMember(key, value, site);
        if ("kind" in member) rest.push(member);
        else members.push(member);
      } else if (value.kind === "map") {
        // Unlike in other readers, a merge overrides the keys before it.
        decoding.args.spend(value.members.size);
        for (const member of value.members.values()) members.push(member);
        rest.push(...(value.rest ?? []));
      } else throw new Undecodable("only one map can be merged");
    }
    return withRest(mapValue(members, decoding.originOf(rangeOf(node)), decoding.marks), rest);
  }

  #readScalar(node: Scalar.Parsed): Value {
    const { decoding } = this;
    const range = rangeOf(node);
    const origin = decoding.originOf(range);
    const tag = node.tag?.slice(STANDARD_TAG.length);
    const isPlain = node.type === "PLAIN";
    if (isPlain && node.source === HOLE && !decoding.text.isKnown) return decoding.unknownAt(range);
    const isQuoted = node.type === "QUOTE_DOUBLE" || node.type === "QUOTE_SINGLE";
    const text = isQuoted ? decoding.tracedQuoted(node.source, range) : decoding.traced(node.source, range);
    if (tag === "str" || isQuoted || (!isPlain && !tag)) return stringValue(text, origin, decoding.marks);
    const resolved = resolvePlainScalar(text.chars, origin, text.marks | decoding.marks);
    if (tag && !resolved) throw new Undecodable("a tagged value is not understood", false);
    return resolved ?? stringValue(text, origin);
  }
}

function rangeOf({ range: [start, end] }: ParsedNode): Range {
  return { start, end };
}
