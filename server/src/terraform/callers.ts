import path from "node:path";
import type { Expression } from "../hcl/ast.js";
import { findAttribute, findBlocks } from "../hcl/query.js";
import type { SourceFile } from "../text/source.js";
import { moduleFileNames } from "./modules/file-names.js";
import { localModulePath, mayCallLocalModule } from "./modules/module-source.js";
import type { Sources } from "./sources.js";

/** Which folders call which as local modules. */
export class Callers {
  readonly #sources: Sources;
  readonly #directories = new Set<string>();
  readonly #sourceArguments = new WeakMap<SourceFile, readonly Expression[]>();
  #index: { readonly version: number; readonly callers: Map<string, string[]> } | undefined;

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  get directories(): ReadonlySet<string> {
    return this.#directories;
  }

  note(directory: string): void {
    if (this.#directories.has(directory)) return;
    this.#directories.add(directory);
    this.#index = undefined;
  }

  /** Of the noted folders, those that call this one. All paths are real. */
  of(directory: string): readonly string[] {
    if (this.#index?.version !== this.#sources.version) {
      this.#index = { version: this.#sources.version, callers: this.#scan() };
    }
    return this.#index.callers.get(directory) ?? [];
  }

  #scan(): Map<string, string[]> {
    const callers = new Map<string, string[]>();
    for (const directory of [...this.#directories].sort()) {
      for (const callee of this.#calleesOf(directory)) {
        callers.set(callee, [...(callers.get(callee) ?? []), directory]);
      }
    }
    return callers;
  }

  #calleesOf(directory: string): Set<string> {
    const callees = new Set<string>();
    for (const name of moduleFileNames(this.#sources.fileNames(directory))) {
      const read = this.#sources.read(path.join(directory, name));
      if (read.status !== "read") continue;
      for (const source of this.#sourceArgumentsIn(read.source)) {
        const callee = localModulePath(directory, source);
        if (callee) callees.add(this.#sources.realPath(callee));
      }
    }
    return callees;
  }

  #sourceArgumentsIn(file: SourceFile): readonly Expression[] {
    let found = this.#sourceArguments.get(file);
    if (!found) {
      const calls = mayCallLocalModule(file.text) ? findBlocks(this.#sources.parse(file).body, "module") : [];
      found = calls.flatMap((call) => findAttribute(call.body, "source")?.value ?? []);
      this.#sourceArguments.set(file, found);
    }
    return found;
  }
}
