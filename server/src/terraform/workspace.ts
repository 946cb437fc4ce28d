import path from "node:path";
import type { FileSystem } from "../host/host.js";
import { Callers } from "./callers.js";
import { Derived } from "./derived.js";
import { Configuration } from "./modules/configuration.js";
import { isOverrideFileName, moduleFileNames } from "./modules/file-names.js";
import { ModuleInstance } from "./modules/instance.js";
import { createModule, type Module, type ModuleFile, type Unreadable } from "./modules/module.js";
import { Sources } from "./sources.js";

/** The most instances of one module that are worked out. */
export const MAX_INSTANCES = 100;

/** The `--var-file` paths for a root module; later ones win. */
export type VarFiles = (rootDirectory: string) => readonly string[];

/** Modules and their instances, built on demand, and again only when a file that they took in changes. */
export class Workspace {
  readonly sources: Sources;
  readonly #callers: Callers;
  readonly #modules: Derived<Module>;
  readonly #roots: Derived<ModuleInstance>;

  constructor(files: FileSystem) {
    this.sources = new Sources(files);
    this.#callers = new Callers(this.sources, files);
    this.#modules = new Derived(this.sources, (module) =>
      module.files.every(({ source }) => this.sources.isCurrent(source)),
    );
    this.#roots = new Derived(this.sources, (root) => this.#isCurrent(root));
  }

  module(directory: string): Module {
    const real = this.sources.realPath(directory);
    return this.#modules.get(real, () => this.#load(real));
  }

  /** Adds folders to search for calls of local modules. */
  noteCallers(directories: Iterable<string>): void {
    for (const directory of directories) this.#callers.note(this.sources.realPath(directory));
  }

  /** The instances that each chain of local callers makes, or the module as a root if nobody calls it. */
  instancesOf(directory: string, varFiles: VarFiles): ModuleInstance[] {
    const found = new Map<string, ModuleInstance[]>();
    const instancesIn = (callee: string): ModuleInstance[] => {
      const known = found.get(callee);
      if (known) return known;
      // A folder that is met again while it is being worked out is in a cycle, and calls nothing.
      found.set(callee, []);
      const instances: ModuleInstance[] = [];
      for (const caller of this.#callers.of(callee)) {
        for (const parent of instancesIn(caller)) {
          if (instances.length <= MAX_INSTANCES) instances.push(...parent.childrenIn(callee));
        }
      }
      if (instances.length === 0) instances.push(this.rootInstance(callee, varFiles(callee)));
      const isCutShort = instances.splice(MAX_INSTANCES).length > 0;
      const last = instances.at(-1);
      if (isCutShort && last?.caller)
        last.configuration.limits.passed.set(
          last.caller.declaration,
          `${MAX_INSTANCES} instances of one module`,
        );
      found.set(callee, instances);
      return instances;
    };
    return instancesIn(this.sources.realPath(directory));
  }

  /** The module as Terraform sees it when run in its folder, whoever else calls it. */
  rootInstance(directory: string, varFiles: readonly string[]): ModuleInstance {
    const module = this.module(directory);
    return this.#roots.get([module.directory, ...varFiles].join("\0"), () => {
      const configuration = new Configuration(module, varFiles, this.sources, (other) => this.module(other));
      return new ModuleInstance(module, configuration);
    });
  }

  /** The noted folders that hold a file as a module file, itself or through a symbolic link. Empty if none links to it. */
  directoriesSharing(file: string): string[] {
    const linking = this.#callers.linkingTo(file);
    return linking.length > 0 ? [path.dirname(file), ...linking] : [];
  }

  /** Whether a change at a path can touch anything that was read or searched. */
  dependsOn(changed: string): boolean {
    return this.sources.dependsOn(changed) || this.#callers.covers(path.resolve(changed));
  }

  /** Looks on disk for unannounced changes in the folders that were only searched for callers. */
  revalidateCallers(): void {
    this.#callers.revalidate();
  }

  /** Computes something on other text for some files. What was worked out before is at hand again afterwards. */
  withTexts<T>(texts: ReadonlyMap<string, string>, compute: () => T): T {
    return this.#modules.restoredAfter(() =>
      this.#roots.restoredAfter(() => this.sources.withTexts(texts, compute)),
    );
  }

  #isCurrent({ configuration }: ModuleInstance): boolean {
    // Each check spends a little of the budget, which must not add up to its limit.
    return !configuration.budget.isHalfSpent && configuration.isCurrent;
  }

  #load(directory: string): Module {
    const cause = this.sources.listingFailure(directory);
    const files: ModuleFile[] = [];
    const unreadable: Unreadable[] = cause ? [{ path: directory, cause }] : [];
    for (const name of moduleFileNames(this.sources.fileNames(directory))) {
      const file = path.join(directory, name);
      const read = this.sources.read(file);
      if (read.status === "read") {
        files.push({ parsed: this.sources.parse(read.source), isOverride: isOverrideFileName(name) });
      } else if (read.status === "unreadable") {
        unreadable.push({ path: file, cause: read.cause });
      } else {
        unreadable.push({ path: file, cause: "it is a broken symbolic link, or was just removed" });
      }
    }
    return createModule(directory, files, unreadable);
  }
}
