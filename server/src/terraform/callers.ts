import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { findAttribute, findBlocks } from "../hcl/query.js";
import type { FileSystem } from "../host/host.js";
import { isAtOrUnder } from "../host/paths.js";
import { append } from "../text/collections.js";
import type { SourceFile } from "../text/source.js";
import { type FolderScan, isCurrent, scanFolder } from "./folder-scan.js";
import { localModulePath, localSourcesIn } from "./modules/module-source.js";
import type { Sources } from "./sources.js";

/**
 * Which folders call which as local modules. A repository is only scanned as text, each folder again when it
 * changes. Files are parsed, and so kept, only when they seem to call a module that is asked about.
 */
export class Callers {
  /** Undefined while a folder's scan is due. */
  readonly #scans = new Map<string, FolderScan | undefined>();
  #index: Index | undefined;

  constructor(
    private readonly sources: Sources,
    private readonly files: FileSystem,
  ) {
    sources.onTextChange((before, after) => this.#textChanged(before, after));
    sources.onLayoutChange((tops) => this.#layoutChanged(tops));
  }

  note(directory: string): void {
    if (!this.#scans.has(directory)) this.#forget(directory);
  }

  /** Of the noted folders, those that call this one. All paths are real. */
  of(directory: string): string[] {
    const calls = (this.#indexed().callsTo.get(directory) ?? []).filter((call) =>
      this.#calleesIn(call).includes(directory),
    );
    return [...new Set(calls.map((call) => call.directory))];
  }

  /** The noted folders that hold a symbolic link to a file. */
  linkingTo(file: string): readonly string[] {
    return this.#indexed().linksTo.get(file) ?? [];
  }

  /** Whether a noted folder is at or under a path. */
  covers(top: string): boolean {
    return [...this.#scans.keys()].some((directory) => isAtOrUnder(directory, [top]));
  }

  /** Looks on disk for changes that nobody announced. */
  revalidate(): void {
    for (const [directory, scan] of this.#scans) {
      if (scan && !isCurrent(scan, this.files, directory)) this.#forget(directory);
    }
  }

  #textChanged(before: SourceFile, after: SourceFile): void {
    if (!isDeepStrictEqual(localSourcesIn(before.text), localSourcesIn(after.text)))
      this.#layoutChanged([after.path]);
  }

  #layoutChanged(tops: readonly string[]): void {
    // A redirected link can change where any call leads.
    this.#index = undefined;
    const parents = tops.map((top) => path.dirname(top));
    for (const [directory, scan] of this.#scans) {
      const isAffected = [directory, ...(scan?.links ?? [])].some((item) => isAtOrUnder(item, tops));
      if (isAffected || parents.includes(directory)) this.#forget(directory);
    }
  }

  #forget(directory: string): void {
    this.#scans.set(directory, undefined);
    this.#index = undefined;
  }

  #indexed(): Index {
    if (this.#index) return this.#index;
    const index: Index = { callsTo: new Map(), linksTo: new Map() };
    for (const directory of [...this.#scans.keys()].sort()) {
      const scan = this.#scans.get(directory) ?? scanFolder(this.sources, this.files, directory);
      this.#scans.set(directory, scan);
      for (const { file, callee } of scan.mentions)
        append(index.callsTo, this.sources.realPath(callee), { directory, file });
      for (const target of scan.links) append(index.linksTo, target, directory);
    }
    return (this.#index = index);
  }

  #calleesIn({ directory, file }: PossibleCall): string[] {
    const read = this.sources.read(file);
    if (read.status !== "read") return [];
    return findBlocks(this.sources.parse(read.source).body, "module")
      .flatMap(({ body }) => localModulePath(directory, findAttribute(body, "source")?.value) ?? [])
      .map((callee) => this.sources.realPath(callee));
  }
}

interface Index {
  readonly callsTo: Map<string, PossibleCall[]>;
  readonly linksTo: Map<string, string[]>;
}

interface PossibleCall {
  readonly directory: string;
  readonly file: string;
}
