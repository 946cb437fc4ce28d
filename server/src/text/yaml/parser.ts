import { Scanner, type Token, type TokenKind } from "./scanner.js";
import { MAX_DEPTH, MAX_NODES, YamlFault, type YamlNode, type YamlPair } from "./syntax.js";

export interface YamlDocument {
  readonly root: YamlNode;
  /** Where the text that Helm does not read starts. */
  readonly rest: { readonly cause: "second-document" | "dedent"; readonly start: number } | undefined;
}

const MAX_CACHED_TEXTS = 64;
const MAX_CACHED_LENGTH = 2_000_000;
const cache = new Map<string, YamlDocument | YamlFault>();
let cachedLength = 0;

/**
 * Parses the first document with the grammar of Go's YAML 1.1 library, which Helm and Terraform use. The `yaml`
 * package follows 1.2: it refuses or misreads text that Helm accepts, and accepts text that Helm refuses.
 */
export function parseYaml(source: string): YamlDocument | YamlFault {
  const result = cache.get(source) ?? parseAfresh(source);
  if (!cache.delete(source)) cachedLength += source.length;
  cache.set(source, result);
  for (const oldest of cache.keys()) {
    if (cache.size <= MAX_CACHED_TEXTS && (cachedLength <= MAX_CACHED_LENGTH || cache.size === 1)) break;
    cache.delete(oldest);
    cachedLength -= oldest.length;
  }
  return result;
}

const UNPRINTABLE = /[^\t\n\r\x20-\x7e\x85\xa0-\ufffd]/;

function parseAfresh(source: string): YamlDocument | YamlFault {
  try {
    const document = new Parser(source).document();
    const start = source.slice(0, document.rest?.start).search(UNPRINTABLE);
    return start < 0
      ? document
      : new YamlFault("YAML does not allow control characters", start, { start, end: start });
  } catch (error) {
    if (error instanceof YamlFault) return error;
    throw error;
  }
}

class Parser {
  readonly #scanner: Scanner;
  /** Undefined while the anchored node is being read. */
  readonly #anchors = new Map<string, YamlNode | undefined>();
  readonly #tagHandles = new Set(["!", "!!"]);
  /** The last token that has text. */
  #previous = { start: 0, end: 0 };
  #depth = 0;
  #nodes = 0;

  constructor(source: string) {
    this.#scanner = new Scanner(source);
  }

  document(): YamlDocument {
    const hasDirectives = this.#at("directive");
    while (this.#at("directive")) this.#directive();
    const isExplicit = this.#skip("---");
    if (hasDirectives && !isExplicit) throw this.#unexpected('"---" must follow a "%" directive');
    const isEmpty = this.#at("end") || (isExplicit && this.#at("---", "...", "directive"));
    const root = isEmpty ? this.#empty() : this.#node();
    const { start } = this.#scanner.peek();
    if (this.#at("end")) return { root, rest: undefined };
    return {
      root,
      rest: { cause: this.#at("---", "...", "directive") ? "second-document" : "dedent", start },
    };
  }

  #directive(): void {
    const [name, argument = ""] = this.#scanner.peek().text.split(/[ \t#]+/);
    if (name === "%YAML" && argument !== "1.1") throw this.#unexpected("Helm reads only YAML 1.1");
    if (name === "%TAG") this.#tagHandles.add(argument);
    this.#take();
  }

  /** `underKey`: a list there may be indented no further than the key. */
  #node(underKey = false): YamlNode {
    if (++this.#nodes > MAX_NODES) throw this.#pastLimit(`${MAX_NODES} keys and values`);
    if (this.#at("alias")) return this.#alias();
    let anchor = this.#at("anchor") ? this.#take().text : undefined;
    const tag = this.#at("tag") ? this.#tag() : undefined;
    if (anchor === undefined && this.#at("anchor")) anchor = this.#take().text;
    if (anchor !== undefined) this.#anchors.set(anchor, undefined);
    if (++this.#depth > MAX_DEPTH) throw this.#pastLimit(`${MAX_DEPTH} levels of nesting`);
    const content =
      this.#content(underKey) ?? (anchor === undefined && tag === undefined ? undefined : this.#empty());
    const node = content && tag !== undefined ? { ...content, tag } : content;
    if (!node)
      throw this.#unexpected("a value is missing here, or starts with a character that needs quotes");
    this.#depth--;
    if (anchor !== undefined && !this.#anchors.get(anchor)) this.#anchors.set(anchor, node);
    return node;
  }

  #content(underKey: boolean): YamlNode | undefined {
    const { kind, start, end, text } = this.#scanner.peek();
    if (kind === "block-map") return this.#blockMap();
    if (kind === "block-list" || (kind === "-" && underKey)) return this.#blockList();
    if (kind === "[") return this.#flowList();
    if (kind === "{") return this.#flowMap();
    if (kind !== "plain" && kind !== "quoted" && kind !== "block") return undefined;
    const before = this.#previous.end;
    this.#take();
    return { kind: "scalar", style: kind, text, start, end, reach: this.#reachFrom(before) };
  }

  #tag(): string {
    const { text } = this.#scanner.peek();
    const handle = /^![\w-]*!/.exec(text)?.[0];
    if (handle && (!this.#tagHandles.has(handle) || handle === text)) {
      throw this.#unexpected('a value that starts with "!" must be quoted');
    }
    return this.#take().text.replace(/^!<tag:yaml\.org,2002:(.*)>$/, "!!$1");
  }

  #alias(): YamlNode {
    const before = this.#previous.end;
    const { text, start, end } = this.#take();
    const target = this.#anchors.get(text);
    if (target) return { kind: "alias", target, start, end, reach: this.#reachFrom(before) };
    const message = this.#anchors.has(text)
      ? "this alias is inside the value that it refers to"
      : 'this alias has no anchor above it in the same text; quote the value if "*" is part of it';
    throw new YamlFault(message, start, { start: 0, end });
  }

  #blockMap(): YamlNode {
    const before = this.#previous.end;
    const first = this.#take();
    const pairs: YamlPair[] = [];
    while (this.#skip("key")) {
      const key = this.#optional(true, "key", ":", "block-end");
      const value = this.#skip(":") ? this.#optional(true, "key", ":", "block-end") : this.#empty();
      pairs.push({ key, value });
    }
    this.#closeBlock("key");
    return { kind: "map", pairs, ...this.#extent(first, before) };
  }

  #blockList(): YamlNode {
    const before = this.#previous.end;
    const first = this.#scanner.peek();
    const isIndented = this.#skip("block-list");
    const items = [];
    const enders: TokenKind[] = isIndented ? ["-", "block-end"] : ["-", "block-end", "key", ":"];
    while (this.#skip("-")) items.push(this.#optional(false, ...enders));
    if (isIndented) this.#closeBlock("list item");
    return { kind: "list", items, ...this.#extent(first, before) };
  }

  #closeBlock(expected: string): void {
    if (this.#skip("block-end")) return;
    const { start, column } = this.#scanner.peek();
    if (this.#previous.end > start - column) {
      throw this.#unexpected("this text follows a value that has already ended; quote the whole value");
    }
    throw this.#unexpected(
      `a ${expected} is expected here, in line with the ones above: check the indentation`,
    );
  }

  #flowList(): YamlNode {
    const before = this.#previous.end;
    const first = this.#take();
    const items = this.#flowEntries(first, "]", (): YamlNode => {
      if (!this.#at("key")) return this.#node();
      const key = this.#scanner.peek();
      const pairs = [this.#flowPair("]")];
      return { kind: "map", pairs, ...this.#extent(key, key.start), isFlow: true };
    });
    return { kind: "list", items, ...this.#extent(first, before) };
  }

  #flowMap(): YamlNode {
    const before = this.#previous.end;
    const first = this.#take();
    const pairs = this.#flowEntries(first, "}", () =>
      this.#at("key") ? this.#flowPair("}") : { key: this.#node(), value: this.#empty() },
    );
    return { kind: "map", pairs, ...this.#extent(first, before) };
  }

  #flowPair(closer: "]" | "}"): YamlPair {
    this.#take();
    const key = this.#optional(false, ":", ",", closer);
    return { key, value: this.#skip(":") ? this.#optional(false, ",", closer) : this.#empty() };
  }

  #flowEntries<T>(opener: Token, closer: "]" | "}", entry: () => T): T[] {
    const entries = [];
    while (!this.#skip(closer)) {
      if (!this.#at("end")) entries.push(entry());
      if (this.#at(closer) || this.#skip(",")) continue;
      const message = `this "${opener.kind}" is not closed, or a comma is missing inside it`;
      throw this.#scanner.cursor.fault(message, opener.start);
    }
    return entries;
  }

  #optional(underKey: boolean, ...enders: TokenKind[]): YamlNode {
    return this.#at(...enders) ? this.#empty() : this.#node(underKey);
  }

  #empty(): YamlNode {
    const { end } = this.#previous;
    return { kind: "scalar", style: "plain", text: "", start: end, end, reach: this.#reachFrom(end) };
  }

  #extent({ kind, start, column }: Token, before: number) {
    const isFlow = kind === "[" || kind === "{";
    return { start, end: this.#previous.end, column, isFlow, reach: this.#reachFrom(before) };
  }

  #reachFrom(start: number) {
    return { start, end: this.#scanner.peek().start };
  }

  #at(...kinds: TokenKind[]): boolean {
    return kinds.includes(this.#scanner.peek().kind);
  }

  #skip(kind: TokenKind): boolean {
    const isThere = this.#at(kind);
    if (isThere) this.#take();
    return isThere;
  }

  #take(): Token {
    const token = this.#scanner.take();
    if (token.end > token.start) this.#previous = token;
    return token;
  }

  #pastLimit(limit: string): YamlFault {
    return new YamlFault(`it has more than ${limit}`, this.#previous.start, this.#previous, "limit");
  }

  #unexpected(message: string): YamlFault {
    const { start, end } = this.#scanner.peek();
    return new YamlFault(message, start, { start: this.#previous.start, end });
  }
}
