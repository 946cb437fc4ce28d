import { discoverModules, projectRoots } from "../../engine/discovery.js";
import type { Engine } from "../../engine/engine.js";
import { usesHelm } from "../../helm/module.js";
import { HELM_PROVIDER } from "../../helm/provider-versions.js";
import type { Declaration } from "../../terraform/modules/declaration.js";
import { isInstalledPath } from "../../terraform/modules/installed.js";
import { localModulePath } from "../../terraform/modules/module-source.js";
import { providerRequirements } from "../../terraform/provider-version.js";
import { append } from "../../text/collections.js";

/** Modules that must change provider together, since one calls the other or they share a file. */
export interface Group {
  /** Those that no other module calls. */
  readonly roots: readonly string[];
  readonly members: readonly string[];
}

const MAX_FOLDERS_SEARCHED = 20_000;

/** The local modules around some folders, and which calls which. All paths are real. */
export class ModuleGraph {
  readonly #callees = new Map<string, string[]>();
  readonly #callers = new Map<string, string[]>();
  /** Modules with Helm in or below them. Sharing any other binds nobody. */
  readonly #withHelm = new Set<string>();
  /** By module, those that have one of its files through a symlink. */
  readonly #twins = new Map<string, string[]>();

  constructor(engine: Engine, selected: readonly string[]) {
    const all = new Set([...selected, ...modulesAround(engine, selected)]);
    const owners = new Map<string, string[]>();
    for (const directory of all) {
      const module = engine.workspace.module(directory);
      const callees = module.declarations("module").flatMap((call) => {
        const callee = ownCallee(call);
        return callee ? engine.sources.realPath(callee) : [];
      });
      this.#callees.set(directory, callees);
      for (const callee of callees) {
        all.add(callee);
        append(this.#callers, callee, directory);
      }
      for (const { source } of module.files) {
        if (/helm|metadata/.test(source.text)) append(owners, source.path, directory);
      }
      const instance = engine.workspace.rootInstance(directory, []);
      if (usesHelm(module) || providerRequirements(instance, HELM_PROVIDER).constraints.length > 0) {
        this.#withHelm.add(directory);
      }
    }
    for (const directory of this.#withHelm)
      for (const caller of this.callersOf(directory)) this.#withHelm.add(caller);
    for (const sharers of owners.values())
      for (const sharer of sharers) for (const twin of sharers) append(this.#twins, sharer, twin);
  }

  callersOf(directory: string): readonly string[] {
    return this.#callers.get(directory) ?? [];
  }

  groupsOf(selected: readonly string[]): Group[] {
    const grouped = new Set<string>();
    return selected.flatMap((start) => {
      if (grouped.has(start) || !this.#withHelm.has(start)) return [];
      const found = new Set([start]);
      for (const member of found) {
        grouped.add(member);
        const neighbours = [this.#callees, this.#callers, this.#twins].flatMap(
          (edges) => edges.get(member) ?? [],
        );
        for (const neighbour of neighbours) if (this.#withHelm.has(neighbour)) found.add(neighbour);
      }
      const members = [...found].sort();
      const roots = members.filter((member) => this.callersOf(member).length === 0);
      // Modules that call each other in a circle have no root.
      return { roots: roots.length > 0 ? roots : [start], members };
    });
  }
}

/** The folder that a call names, if the code in it is the user's own and not a download. */
export function ownCallee(call: Declaration): string | undefined {
  const folder = localModulePath(call.module.directory, call.attribute("source")?.attribute.value);
  return folder && !isInstalledPath(folder) ? folder : undefined;
}

/** Callers can be anywhere in the repository. Outside one, the working directory is the best guess. */
function modulesAround({ host: { files }, options }: Engine, selected: readonly string[]): string[] {
  return projectRoots(files, selected, options.roots).flatMap(
    (top) => discoverModules(files, top, MAX_FOLDERS_SEARCHED).modules,
  );
}
