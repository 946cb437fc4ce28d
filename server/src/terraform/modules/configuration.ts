import path from "node:path";
import type { HclFile } from "../../hcl/ast.js";
import { findAttribute } from "../../hcl/query.js";
import { Budget } from "../evaluate/budget.js";
import { isAmongModules } from "../repository.js";
import type { Sources } from "../sources.js";
import { mayBeRunByTerragrunt } from "../terragrunt.js";
import { TrackedSources } from "../tracked-sources.js";
import type { FileAttribute } from "./declaration.js";
import { automaticVarFileNames, moduleFileNames } from "./file-names.js";
import { installedModules, isInstalledPath } from "./installed.js";
import { InstanceLimits } from "./instance-limits.js";
import { hasBackend, type Module, type Unreadable } from "./module.js";
import { localModulePath } from "./module-source.js";

const LOCK_FILE = ".terraform.lock.hcl";

/** What all the module instances of one Terraform run share. */
export class Configuration {
  readonly budget = new Budget();
  readonly limits = new InstanceLimits();
  readonly sources: TrackedSources;
  readonly #modulesUsed: Set<Module>;
  readonly #explicitVarFiles: readonly string[];
  #varFiles: readonly HclFile[] | undefined;
  #modules: readonly Module[] | undefined;
  #configuresOwnRun: boolean | undefined;
  readonly #installedByWord = new Map<string, readonly Module[]>();

  constructor(
    readonly rootModule: Module,
    varFiles: readonly string[],
    sources: Sources,
    private readonly currentModuleIn: (directory: string) => Module,
  ) {
    this.#explicitVarFiles = varFiles;
    this.sources = new TrackedSources(sources);
    this.#modulesUsed = new Set([rootModule]);
  }

  /** Whether each file and module that it has taken in so far still has the same text. */
  get isCurrent(): boolean {
    return (
      [...this.#modulesUsed].every((module) => this.currentModuleIn(module.directory) === module) &&
      this.sources.isCurrent
    );
  }

  moduleIn(directory: string): Module {
    const module = this.currentModuleIn(directory);
    this.#modulesUsed.add(module);
    return module;
  }

  /** The variable files that can be read; later ones win. */
  get varFiles(): readonly HclFile[] {
    this.#varFiles ??= [...automaticVarFileNames(this.#names), ...this.#explicitVarFiles].flatMap(
      (file) => this.#parse(file) ?? [],
    );
    return this.#varFiles;
  }

  /** Those that Terraform would load unasked. One that is named, and cannot be read, stops the run instead. */
  get unreadableVarFiles(): Unreadable[] {
    return automaticVarFileNames(this.#names).flatMap((name) => {
      const file = path.join(this.rootModule.directory, name);
      const read = this.sources.read(file);
      return read.status === "unreadable" ? { path: file, cause: read.cause } : [];
    });
  }

  /** The root and every local module below it. `init` reads them all, whatever their `count`. */
  get modules(): readonly Module[] {
    return (this.#modules ??= this.modulesFrom(this.rootModule));
  }

  /** A module, and then the local ones that it calls, directly or not. */
  modulesFrom(top: Module): Module[] {
    const found = new Map([[top.directory, top]]);
    for (const module of found.values()) {
      for (const call of module.declarations("module")) {
        const directory = localModulePath(module.directory, call.attribute("source")?.attribute.value);
        const callee = directory && this.moduleIn(directory);
        if (callee && !found.has(callee.directory)) found.set(callee.directory, callee);
      }
    }
    return [...found.values()];
  }

  /** The modules that `init` installed and whose text has a word. Most are large, so the rest are not parsed. */
  installedMentioning(word: string): readonly Module[] {
    const known = this.#installedByWord.get(word);
    if (known) return known;
    const mentions = (folder: string) =>
      moduleFileNames(this.sources.fileNames(folder)).some((name) => {
        const read = this.sources.read(path.join(folder, name));
        return read.status === "read" && read.source.text.includes(word);
      });
    // The manifest keeps the modules of calls that have been removed.
    const isCalled = (key: string) => !!this.rootModule.find("module", key.split(".")[0] ?? "");
    const found = [...installedModules(this.sources, this.rootModule.directory)]
      .filter(([key, folder]) => isInstalledPath(folder) && isCalled(key) && mentions(folder))
      .map(([, folder]) => this.moduleIn(folder));
    this.#installedByWord.set(word, found);
    return found;
  }

  get lockFile(): HclFile | undefined {
    return this.#parse(LOCK_FILE);
  }

  get isDeployable(): boolean {
    return (
      hasBackend(this.rootModule) ||
      this.varFiles.length > 0 ||
      this.#names.some((name) => name === LOCK_FILE || /\.(tfstate|tfvars(\.json)?)$/.test(name)) ||
      (this.#configuresOwnRun ??= this.#hasProviderOfRoot())
    );
  }

  /** Older modules bring provider blocks of their own, and are still called from elsewhere. */
  #hasProviderOfRoot(): boolean {
    const { rootModule, sources } = this;
    if (rootModule.declarations("provider").length === 0) return false;
    return (
      !isAmongModules(sources, rootModule.directory) || mayBeRunByTerragrunt(sources, rootModule.directory)
    );
  }

  assignmentTo(variable: string): FileAttribute | undefined {
    for (const { source, body } of this.varFiles.toReversed()) {
      const attribute = findAttribute(body, variable);
      if (attribute) return { file: source, attribute };
    }
    return undefined;
  }

  get #names(): readonly string[] {
    return this.sources.fileNames(this.rootModule.directory);
  }

  #parse(file: string): HclFile | undefined {
    const read = this.sources.read(path.resolve(this.rootModule.directory, file));
    return read.status === "read" ? this.sources.parse(read.source) : undefined;
  }
}
