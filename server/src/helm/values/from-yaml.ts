import { isDeepStrictEqual } from "node:util";
import type { Text } from "../../terraform/values/text.js";
import type { Range, Span } from "../../text/source.js";
import { parseYaml } from "../../text/yaml/parser.js";
import { isMergeKey, resolveKey, resolveScalar } from "../../text/yaml/resolve.js";
import {
  MAX_DEPTH,
  MAX_NODES,
  YamlFault,
  type YamlList,
  type YamlMap,
  type YamlNode,
  type YamlScalar,
} from "../../text/yaml/syntax.js";
import type { DocumentError, DuplicateKey } from "./document.js";
import { Holes } from "./holes.js";
import type { ValuesMember, ValuesNode, ValuesPath } from "./node.js";
import type { Reading, Trace } from "./reading.js";
import { plainValue, walk } from "./tree.js";

/** Reads the first document of a text as Helm does, and claims no fault that an unknown part could mend. */
export function readYaml(text: Text, trace: Trace): Reading {
  const holes = new Holes(text);
  const parsed = parseYaml(holes.source);
  const reader = new NodeReader(text, holes, trace);
  if (parsed instanceof YamlFault) return reader.refuse(parsed);
  const { root, rest } = parsed;
  if (rest?.cause === "dedent" && holes.anyIn({ start: 0, end: root.start + 1 })) return {};
  if (rest?.cause === "dedent" && holes.canReshape(rest.start)) return {};
  // Unknown text can bring the key that would make this a map.
  if (root.kind !== "map" && holes.anyIn({ start: 0, end: root.kind === "list" ? root.start : text.length }))
    return {};
  try {
    const node = reader.read(root, []);
    const unread = rest && text.slice(rest.start);
    const isBlank = unread && /^(?:\s|#.*(?!.)|---|\.\.\.)*$/.test(unread.chars);
    const dropped = unread && !isBlank ? { cause: rest.cause, text: unread } : undefined;
    return { node, duplicates: reader.duplicates, dropped };
  } catch (error) {
    if (error instanceof YamlFault) return reader.refuse(error);
    throw error;
  }
}

class NodeReader {
  readonly duplicates: DuplicateKey[] = [];
  #count = 0;
  #aliasDepth = 0;
  /** Inside a value that a later key replaces, which is therefore never converted to JSON. */
  #replacedDepth = 0;

  constructor(
    private readonly text: Text,
    private readonly holes: Holes,
    private readonly trace: Trace,
  ) {}

  refuse(fault: YamlFault): Reading {
    if (fault.code === "syntax" && this.holes.canMend(fault)) return {};
    const { code, message } = fault;
    const { chars } = this.text;
    const offset = Math.max(Math.min(fault.offset, chars.trimEnd().length - 1), 0);
    const length = Math.max(chars.slice(offset).search(/[ \t]*(?:[\r\n]|$)/), 1);
    const error: DocumentError = {
      code,
      message,
      offset,
      span: this.#span({ start: offset, end: offset + length }),
    };
    return { error };
  }

  read(node: YamlNode, path: ValuesPath): ValuesNode {
    if (++this.#count > MAX_NODES || path.length + this.#aliasDepth > MAX_DEPTH) {
      throw new YamlFault(
        `aliases give it more than ${MAX_NODES} values or ${MAX_DEPTH} levels`,
        node.start,
        node,
        "limit",
      );
    }
    switch (node.kind) {
      case "scalar":
        return this.#scalar(node);
      case "list":
        return this.#list(node, path);
      case "map":
        return this.#map(node, path);
      case "alias": {
        this.#aliasDepth++;
        const copy = this.read(node.target, path);
        this.#aliasDepth--;
        return copy;
      }
    }
  }

  #scalar(node: YamlScalar): ValuesNode {
    const known = this.#knownRange(node);
    const text = this.text.slice(known.start, known.end);
    const base = { input: this.trace.input, marks: this.trace.marks | text.marks, text };
    // An empty value has no text of its own, so it points at the `:` or `-` before it.
    const span =
      (text.length > 0 ? text.span : undefined) ?? this.#span({ start: node.start - 1, end: node.start });
    if (!text.isKnown) return { kind: "unknown", holes: text.holes, span, ...base };
    const resolved = resolveScalar(node);
    const value = typeof resolved === "bigint" ? Number(resolved) : resolved;
    if (typeof value === "number" && !Number.isFinite(value)) {
      this.#failInJson("infinity and NaN cannot be values; quote this one", node);
    }
    return { kind: "scalar", value, span, ...base };
  }

  /** An empty value or a block of text can go on in the gaps after it. */
  #knownRange(node: YamlScalar): Range {
    if (node.style !== "block" && node.end > node.start) return node;
    const gaps = this.holes.gapsIn({ start: node.start, end: node.reach.end });
    const last = gaps.at(-1);
    if (!last) return node;
    const start = node.style === "block" ? node.start : (gaps[0] ?? last).offset;
    return { start, end: Math.max(node.end, last.offset + 1) };
  }

  #list(node: YamlList, path: ValuesPath): ValuesNode {
    const items = node.items.map((item, index) => this.read(item, [...path, index]));
    // Unquoted in brackets, a hole can hold commas.
    const splits = node.isFlow && node.items.some((item) => isPlain(item) && this.holes.anyIn(item));
    return { kind: "list", items, open: splits || this.#hasGap(node), ...this.trace, span: this.#span(node) };
  }

  #map(node: YamlMap, path: ValuesPath): ValuesNode {
    const members = new Map<string, ValuesMember>();
    const written = new Map<string, { readonly member: ValuesMember; readonly end: number }>();
    let open = this.#hasGap(node);
    const names = node.pairs.map(({ key }) => this.#keyName(key));
    const lastUse = new Map(names.map((name, index) => [name, index]));
    for (const [index, { key, value }] of node.pairs.entries()) {
      const name = names[index];
      if (name === undefined) {
        open = true;
      } else if (isMergeKey(key)) {
        open = this.#mergeInto(members, value, path) || open;
      } else {
        const isReplaced = Number(lastUse.get(name) !== index);
        this.#replacedDepth += isReplaced;
        const member = { key: this.text.slice(key.start, key.end), node: this.read(value, [...path, name]) };
        this.#replacedDepth -= isReplaced;
        const earlier = written.get(name);
        const between = earlier && this.holes.gapsIn({ start: earlier.end, end: key.start });
        // A gap further left can start another map between the two.
        if (earlier && between?.every((gap) => gap.column >= node.column)) {
          this.#noteDuplicate([...path, name], earlier.member, member);
        }
        written.set(name, { member, end: key.end });
        members.set(name, member);
      }
    }
    return { kind: "map", members, open, ...this.trace, span: this.#span(node) };
  }

  /** Undefined when it is unknown. */
  #keyName(written: YamlNode): string | undefined {
    const key = written.kind === "alias" ? written.target : written;
    if (this.holes.anyIn(key)) return undefined;
    if (key.kind !== "scalar") {
      const isTemplate = this.text.chars.startsWith("{{", key.start - 1);
      const message = isTemplate
        ? 'a value that starts with "{{" must be quoted, or it is read as a map inside a map'
        : "a map or list cannot be a key";
      throw new YamlFault(message, isTemplate ? key.start - 1 : written.start, written);
    }
    const name = resolveKey(key);
    if (name === undefined)
      this.#failInJson("a key cannot be null, empty or an integer this large; quote it", written);
    return name ?? "";
  }

  /** Applies `<<`, which overrides the keys before it. Tells whether it may bring more than is known. */
  #mergeInto(members: Map<string, ValuesMember>, value: YamlNode, path: ValuesPath): boolean {
    let open = false;
    for (const source of value.kind === "list" ? value.items.toReversed() : [value]) {
      const node = this.read(source, path);
      if (node.kind !== "map" && node.kind !== "unknown") {
        throw new YamlFault('"<<" needs a map, or a list of maps', source.start, source);
      }
      if (node.kind === "map") for (const [name, member] of node.members) members.set(name, member);
      open ||= node.kind === "unknown" || !!node.open;
    }
    return open;
  }

  #noteDuplicate(path: ValuesPath, earlier: ValuesMember, later: ValuesMember): void {
    if (this.#aliasDepth > 0) return;
    const sameValue = isDeepStrictEqual(fingerprint(earlier.node), fingerprint(later.node));
    this.duplicates.push({ path, earlier: earlier.key, later: later.key, sameValue });
  }

  #failInJson(message: string, node: YamlNode): void {
    if (this.#replacedDepth === 0) throw new YamlFault(message, node.start, node);
  }

  #hasGap(node: YamlMap | YamlList): boolean {
    if (node.isFlow && this.holes.gapsIn(node).length > 0) return true;
    return this.holes.gapsIn(node.reach).some((gap) => gap.column <= node.column);
  }

  #span({ start, end }: Range): Span {
    return this.text.slice(Math.max(start, 0), end).span ?? this.trace.span;
  }
}

function isPlain(node: YamlNode): boolean {
  return node.kind === "scalar" && node.style === "plain";
}

/** Unknown values count as the same when they are written the same. */
function fingerprint(root: ValuesNode): unknown {
  const unknown = Array.from(walk(root), ({ path, node }) => {
    if (node.kind !== "unknown") return [];
    const expressions = node.holes.map(({ origin }) => origin.file.text.slice(origin.start, origin.end));
    return [[path, node.text.chars, expressions]];
  });
  return [plainValue(root), unknown.flat()];
}
