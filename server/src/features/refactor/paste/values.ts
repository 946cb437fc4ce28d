import { escapeSetValue, parseSetName, readUntil } from "../../../helm/set/name.js";
import type { ValuesPath } from "../../../helm/values/node.js";
import { startsWithPath } from "../../../helm/values/tree.js";
import { Text } from "../../../terraform/values/text.js";
import { tryParseJson } from "../../../text/json.js";
import { type Branch, type Draft, printDraft, printList, putInDraft } from "../draft.js";
import { hasVariable, pathExpression, wordExpression } from "./expression.js";
import { type Flag, VALUE_FLAGS } from "./flags.js";
import { COMPUTED } from "./shell.js";

export interface PastedEntry {
  readonly path: ValuesPath;
  /** As the `set` grammar reads it. */
  readonly name: string;
  readonly expression: string;
  readonly isString: boolean;
}

/** Turns the flags that give values into documents and entries with the same result. */
export class PastedValues {
  /** Never the values, which can be secrets. */
  readonly notCarried: string[] = [];
  readonly caveats = new Set<string>();
  entries: PastedEntry[] = [];
  readonly #files: string[] = [];
  readonly #encoded: Branch = new Map();

  constructor(flags: readonly Flag[]) {
    for (const name of VALUE_FLAGS) {
      for (const { value } of flags.filter((flag) => flag.name === name)) this.#read(name, value);
    }
  }

  get documents(): string[] {
    return this.#encoded.size > 0
      ? [...this.#files, `yamlencode(${printDraft(this.#encoded)})`]
      : this.#files;
  }

  #read(flag: string, text: string): void {
    if (flag === "values") return text.split(",").forEach((file) => this.#addFile(file));
    if (flag === "set-json" && text.trimStart().startsWith("{")) return this.#addJsonDocument(text);
    for (let start = 0; start < text.length;) {
      const key = readUntil(text, start, "=,");
      if (key.stop !== "=") return void this.notCarried.push(`a part of --${flag} that has no "="`);
      const end = valueEnd(flag, text, key.end + 1);
      const name = text.slice(start, key.end);
      const value = text.slice(key.end + 1, end);
      const isCarried = !(name + value).includes(COMPUTED) && this.#add(flag, name, value);
      if (!isCarried) this.notCarried.push(`--${flag} ${name}`);
      start = end + 1;
    }
  }

  #addFile(file: string): void {
    const isLocal = !/^-?$|^\w+:\/\//.test(file) && !file.includes(COMPUTED);
    if (isLocal) this.#files.push(`file(${pathExpression(file)})`);
    else this.notCarried.push("--values that is not a local file");
  }

  #addJsonDocument(text: string): void {
    const json = tryParseJson(text);
    if (json !== undefined && !text.includes(COMPUTED))
      this.#files.push(`yamlencode(${printDraft(draftOf(json))})`);
    else this.notCarried.push("--set-json");
  }

  #add(flag: string, written: string, value: string): boolean {
    // Helm reads no escapes in the name of a literal.
    const name = flag === "set-literal" ? written.replaceAll("\\", "\\\\") : written;
    const path = parseSetName(Text.computed(name)).map((it) =>
      it.kind === "key" ? it.key : (it.index ?? -1),
    );
    const fitsDocument = path.every((step) => typeof step === "string") && !hasVariable(name);
    if (flag === "set-json") return fitsDocument && this.#addJson(path, value);

    // Provider 2 applies entries in an order of its own, so what a later one replaces has to go.
    this.entries = this.entries.filter((entry) => !startsWithPath(entry.path, path));
    const file = `file(${pathExpression(readUntil(value, 0, "").text)})`;
    if (flag === "set-file" && fitsDocument) {
      putInDraft(this.#encoded, path, { expression: file, comments: [] });
      return true;
    }
    const expression =
      flag === "set-file" ? escaped(file) : flag === "set-literal" ? literal(value) : wordExpression(value);
    this.entries.push({ path, name, expression, isString: flag !== "set" });
    return true;
  }

  #addJson(path: ValuesPath, text: string): boolean {
    const json = tryParseJson(text.trim() || "null");
    if (json === undefined) return false;
    const draft = draftOf(json);
    if (draft instanceof Map && this.#files.length > 0) {
      this.caveats.add("A map from --set-json replaced the one in a values file. Here the two are merged.");
    }
    putInDraft(this.#encoded, path, draft);
    return true;
  }
}

function valueEnd(flag: string, text: string, start: number): number {
  if (flag === "set-literal") return text.length;
  if (flag !== "set-json")
    return readUntil(text, text[start] === "{" ? readUntil(text, start, "}").end : start, ",").end;
  let depth = 0;
  for (const { 0: token, index } of text.slice(start).matchAll(/"(?:\\.|[^"\\])*"|[[\]{},]/g)) {
    if (token === "," && depth === 0) return start + index;
    depth += Number(token === "[" || token === "{") - Number(token === "]" || token === "}");
  }
  return text.length;
}

function literal(value: string): string {
  return hasVariable(value) ? escaped(wordExpression(value)) : wordExpression(escapeSetValue(value));
}

function escaped(expression: string): string {
  return String.raw`replace(${expression}, "/([\\\\,{])/", "\\$1")`;
}

function draftOf(value: unknown): Draft {
  const leaf = (expression: string) => ({ expression, comments: [] });
  if (Array.isArray(value)) return leaf(printList(value.map((item) => printDraft(draftOf(item)))));
  if (typeof value === "string") return leaf(wordExpression(value));
  if (typeof value !== "object" || value === null) return leaf(String(value));
  return new Map(Object.entries(value).map(([key, member]) => [key, draftOf(member)]));
}
