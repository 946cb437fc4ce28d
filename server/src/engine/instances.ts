import path from "node:path";
import type { FileSystem } from "../host/host.js";
import { ancestors, isInside, repositoryRoot } from "../host/paths.js";
import { Derived } from "../terraform/derived.js";
import { declaredName } from "../terraform/modules/declaration.js";
import { isModuleFileName } from "../terraform/modules/file-names.js";
import { installedModules, isInstalledPath } from "../terraform/modules/installed.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import { hasBackend } from "../terraform/modules/module.js";
import type { Workspace } from "../terraform/workspace.js";
import { didYouMean } from "../text/nearest.js";
import type { Config } from "./config.js";
import { discoverModules } from "./discovery.js";
import { type Environments, findEnvironments } from "./environments.js";
import { readRequired } from "./required-file.js";
import { UserError } from "./user-error.js";

/** Paths are absolute. */
export interface InstanceOptions {
  readonly varFiles?: readonly string[] | undefined;
  /** The one environment to work out. Without it, all are. */
  readonly environment?: string | undefined;
  /** Where to look for a module's callers when it is in no git repository. */
  readonly roots?: readonly string[] | undefined;
  /** Replaces each config's `baseline`. */
  readonly baselineFile?: string | undefined;
}

interface Settings {
  readonly options: InstanceOptions;
  configFor(directory: string): Config;
}

/** Keeps a repository such as a home folder from stalling the search for callers. */
const MAX_FOLDERS_SEARCHED_FOR_CALLERS = 20_000;
/** Outside git nothing shows where a project ends. This reaches the root that calls `./modules/name`. */
const FOLDERS_ABOVE_SEARCHED = 2;

/** Decides which instances of a module exist: one for each chain of callers, in each environment of its root. */
export class Instances {
  /** Lets an editor put off searching a whole repository for the callers of a module that has a backend. */
  maySkipUnlikelyCallers: () => boolean = () => false;
  readonly #environments: Derived<Environments>;
  readonly #repositories: Derived<string | undefined>;
  readonly #searchedRoots = new Set<string>();
  readonly #environmentOfRoot = new WeakMap<ModuleInstance, string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly files: FileSystem,
    private readonly settings: Settings,
  ) {
    this.#environments = new Derived(workspace.sources, () => true);
    this.#repositories = new Derived(workspace.sources, () => true);
  }

  /** In one environment, or in all. A root without environments is always in. */
  of(directory: string, only: string | undefined): ModuleInstance[] {
    const plain = this.#inEnvironment(directory, undefined);
    const names = this.#environmentNamesOf(plain).filter((name) => only === undefined || name === only);
    return [
      ...plain.filter(({ root }) => this.environmentsOf(root.module.directory).size === 0),
      ...names.flatMap((name) => this.#inEnvironment(directory, name)),
    ];
  }

  /** The module as Terraform sees it when run in its folder, whoever else calls it. */
  root(directory: string, environment = this.settings.options.environment): ModuleInstance {
    const real = this.workspace.sources.realPath(directory);
    const known = [...this.environmentsOf(real).keys()];
    if (environment !== undefined && !known.includes(environment))
      throw noSuchEnvironment(environment, known);
    const root = this.workspace.rootInstance(real, this.#varFiles(real, environment));
    if (environment !== undefined) this.#environmentOfRoot.set(root, environment);
    return root;
  }

  environmentOf({ root }: ModuleInstance): string | undefined {
    return this.#environmentOfRoot.get(root);
  }

  environmentsOf(root: string): Environments {
    const { environments: patterns } = this.settings.configFor(root);
    return this.#environments.get([root, ...patterns].join("\0"), () =>
      findEnvironments(this.workspace.sources, root, patterns),
    );
  }

  /** Those of every root that the module is part of. */
  environmentNames(directory: string): string[] {
    return this.#environmentNamesOf(this.#inEnvironment(directory, undefined));
  }

  /** Stays the same when an edit makes the instance anew. */
  keyOf(instance: ModuleInstance): string {
    return [instance.root.module.directory, instance.address, this.environmentOf(instance)].join("\0");
  }

  /** The instances with releases that an instance reaches through modules which `terraform init` installed. */
  installedBelow(instance: ModuleInstance): ModuleInstance[] {
    const keys = this.installedHelmKeys(instance.root.module.directory);
    return instance.module.declarations("module").flatMap((call) => {
      const key = [...instance.callNames, declaredName(call)].join(".");
      if (!keys.some((other) => other === key || other.startsWith(`${key}.`))) return [];
      const children = instance.childrenOf(call).filter(({ module }) => isInstalledPath(module.directory));
      return children.flatMap((child) => [
        ...(keys.includes(key) ? [child] : []),
        ...this.installedBelow(child),
      ]);
    });
  }

  /** By a text scan, since most installed modules are large and have nothing to do with Helm. */
  installedHelmKeys(root: string): string[] {
    const { sources } = this.workspace;
    const mentionsHelm = (folder: string): boolean =>
      sources.fileNames(folder).some((name) => {
        const read = isModuleFileName(name) ? sources.read(path.join(folder, name)) : undefined;
        return read?.status === "read" && read.source.text.includes("helm_release");
      });
    return [...installedModules(sources, root)].flatMap(([key, folder]) =>
      isInstalledPath(folder) && mentionsHelm(folder) ? key : [],
    );
  }

  #environmentNamesOf(instances: readonly ModuleInstance[]): string[] {
    const roots = new Set(instances.map(({ root }) => root.module.directory));
    return [...new Set([...roots].flatMap((root) => [...this.environmentsOf(root).keys()]))].sort();
  }

  #inEnvironment(directory: string, name: string | undefined): ModuleInstance[] {
    this.#searchForCallers(directory);
    const instances = this.workspace.instancesOf(directory, (root) => this.#varFiles(root, name));
    if (name === undefined) return instances;
    const own = instances.filter(({ root }) => this.environmentsOf(root.module.directory).has(name));
    for (const { root } of own) this.#environmentOfRoot.set(root, name);
    return own;
  }

  #varFiles(root: string, environment: string | undefined): string[] {
    const files = [
      ...this.settings.configFor(root).varFiles,
      ...((environment !== undefined && this.environmentsOf(root).get(environment)) || []),
      ...(this.settings.options.varFiles ?? []),
    ];
    for (const file of files) readRequired(this.workspace.sources, file, "variables file");
    return files;
  }

  #searchForCallers(directory: string): void {
    const { files } = this;
    const { roots: given = [], baselineFile = this.settings.configFor(directory).baseline } =
      this.settings.options;
    // A baseline must meet the same callers whichever part of its tree is checked.
    const roots = [...given, ...(baselineFile ? [path.dirname(baselineFile)] : [])].map((root) =>
      this.workspace.sources.realPath(root),
    );
    const repository = this.#repositories.get(directory, () => repositoryRoot(files, directory));
    const root = repository ?? roots.sort().find((candidate) => isInside(directory, candidate)) ?? directory;
    if (this.#searchedRoots.has(root)) return;
    if (hasBackend(this.workspace.module(directory)) && this.maySkipUnlikelyCallers()) return;
    this.#searchedRoots.add(root);
    this.workspace.noteCallers(discoverModules(files, root, MAX_FOLDERS_SEARCHED_FOR_CALLERS).modules);
    if (!repository) this.workspace.noteCallers([...ancestors(root)].slice(1, 1 + FOLDERS_ABOVE_SEARCHED));
  }
}

export function noSuchEnvironment(name: string, known: readonly string[]): UserError {
  const advice =
    known.length > 0
      ? ` The environments are ${known.join(", ")}.`
      : " Name them under environments in .tfhelm.yaml.";
  return new UserError(`There is no environment "${name}".${didYouMean(name, known) || advice}`);
}
