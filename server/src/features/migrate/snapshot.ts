import type { Engine } from "../../engine/engine.js";
import { usesHelm } from "../../helm/module.js";
import type { Release } from "../../helm/release.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { keyOfRelease } from "../release-key.js";
import { type Group, ownCallee } from "./groups.js";

/** A group as its files now read. */
export interface Snapshot {
  /** By folder: every instance that the roots make of the user's own modules, in every environment. */
  readonly modules: ReadonlyMap<string, readonly [ModuleInstance, ...ModuleInstance[]]>;
  /** Releases and templates, under keys that rewriting does not change. */
  readonly releases: ReadonlyMap<string, Release>;
}

export function takeSnapshot(engine: Engine, { roots, members }: Group): Snapshot {
  const { instances } = engine;
  const modules = new Map<string, [ModuleInstance, ...ModuleInstance[]]>();
  const add = (root: string) => {
    const names = [...instances.environmentsOf(root).keys()];
    const tops =
      names.length > 0 ? names.map((name) => instances.root(root, name)) : instances.of(root, undefined);
    for (const instance of tops.flatMap(withLocalModules)) {
      const { directory } = instance.module;
      const known = modules.get(directory);
      if (known) known.push(instance);
      else modules.set(directory, [instance]);
    }
  };
  roots.forEach(add);
  // A root makes only so many instances.
  for (const member of members) if (!modules.has(member)) add(member);

  const releases = [...modules.values()]
    .flat()
    .filter(({ module }) => usesHelm(module))
    .map((instance) => engine.helmModuleOf(instance))
    .flatMap((module) => [...module.releases, ...module.templates])
    .map((release) => [keyOfRelease(engine, release), release] as const);
  return { modules, releases: new Map(releases) };
}

function withLocalModules(instance: ModuleInstance): ModuleInstance[] {
  const children = instance.module
    .declarations("module")
    .flatMap((call) => (ownCallee(call) ? instance.childrenOf(call) : []));
  return [instance, ...children.flatMap(withLocalModules)];
}
