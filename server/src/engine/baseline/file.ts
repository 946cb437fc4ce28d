import path from "node:path";
import { findNodeAtLocation, type Node, type ParseError, parseTree } from "jsonc-parser";
import { relativePath } from "../../host/paths.js";
import { append } from "../../text/collections.js";
import type { SourceFile, Span } from "../../text/source.js";
import { UserError } from "../user-error.js";

const FORMAT_VERSION = 1;

export interface BaselineKey {
  /** The folder, from that of the baseline file. */
  readonly module: string;
  readonly release: string;
  readonly path: string;
  readonly rule: string;
}

export interface BaselineEntry extends BaselineKey {
  readonly count: number;
}

export interface WrittenEntry extends BaselineEntry {
  readonly at: Span;
}

/** The findings that a team has accepted for now. */
export class Baseline {
  readonly #byModule = new Map<string, WrittenEntry[]>();

  constructor(
    /** A real path. */
    readonly file: string,
    readonly entries: readonly WrittenEntry[],
  ) {
    for (const entry of entries) append(this.#byModule, entry.module, entry);
  }

  entriesOf(directory: string): readonly WrittenEntry[] {
    return this.#byModule.get(this.moduleName(directory)) ?? [];
  }

  moduleName(directory: string): string {
    return relativePath(path.dirname(this.file), directory) || ".";
  }

  directoryOf({ module }: BaselineKey): string {
    return path.resolve(path.dirname(this.file), module);
  }
}

export function identityOf({ module, release, path: valuePath, rule }: BaselineKey): string {
  return [module, release, valuePath, rule].join("\0");
}

/** Throws a `UserError` that names the line at fault. */
export function parseBaseline(source: SourceFile): Baseline {
  const fail = (offset: number, message: string): never => {
    throw new UserError(`${source.path}:${source.positionAt(offset).line + 1}: ${message}`);
  };
  const broken = (offset: number, cause: string): never =>
    fail(offset, `This is not a tfhelm baseline: ${cause}. Mend it, or delete it and use --write-baseline.`);
  const field = (node: Node, name: string): Node | undefined => findNodeAtLocation(node, [name]);

  const conflict = source.text.search(/^<{7} /m);
  if (conflict >= 0) broken(conflict, "it has an unresolved merge conflict");
  const errors: ParseError[] = [];
  const root = treeOf(source.text, errors);
  if (!root || errors[0]) return broken(errors[0]?.offset ?? 0, "it is not valid JSON");

  const version = field(root, "version");
  if (version?.type === "number" && version.value > FORMAT_VERSION) {
    const formats = `format version ${version.value}, and this tfhelm reads version ${FORMAT_VERSION}`;
    fail(version.offset, `This baseline has ${formats}. Upgrade tfhelm.`);
  }
  if (version?.value !== FORMAT_VERSION) broken(version?.offset ?? 0, `"version" must be ${FORMAT_VERSION}`);
  const list = field(root, "entries");
  if (list?.type !== "array") return broken(list?.offset ?? 0, '"entries" must be a list');

  const entries = new Map<string, WrittenEntry>();
  for (const node of list.children ?? []) {
    const text = (name: keyof BaselineKey): string => {
      const value: unknown = field(node, name)?.value;
      return typeof value === "string" ? value : broken(node.offset, `an entry needs "${name}" as text`);
    };
    const key = { module: text("module"), release: text("release"), path: text("path"), rule: text("rule") };
    const count: unknown = field(node, "count")?.value;
    if (typeof count !== "number" || !Number.isInteger(count) || count < 1)
      return broken(node.offset, 'an entry needs a "count" of 1 or more');
    // A merge that keeps both sides repeats entries, which must not hide twice as much.
    if (count > (entries.get(identityOf(key))?.count ?? 0)) {
      const at = source.span({ start: node.offset, end: node.offset + node.length });
      entries.set(identityOf(key), { ...key, count, at });
    }
  }
  return new Baseline(source.path, [...entries.values()]);
}

/** Undefined for JSON so deep that it overflows the parser's stack. */
function treeOf(text: string, errors: ParseError[]): Node | undefined {
  try {
    // Deleting the last entry by hand leaves a trailing comma.
    return parseTree(text, errors, { allowTrailingComma: true });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** One entry a line, so that diffs and merges are by entry. The order is that of code units, in any locale. */
export function printBaseline(entries: readonly BaselineEntry[]): string {
  const lines = entries
    .toSorted((a, b) => (identityOf(a) < identityOf(b) ? -1 : 1))
    .map(({ module, release, path: valuePath, rule, count }) => {
      const fields = Object.entries({ module, release, path: valuePath, rule, count });
      return `    { ${fields.map(([name, value]) => `"${name}": ${JSON.stringify(value)}`).join(", ")} }`;
    });
  const list = lines.length > 0 ? `[\n${lines.join(",\n")}\n  ]` : "[]";
  return `{\n  "version": ${FORMAT_VERSION},\n  "entries": ${list}\n}\n`;
}
