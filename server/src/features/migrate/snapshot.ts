import type { Engine } from "../../engine/engine.js";
import { usesHelm } from "../../helm/module.js";
import type { Release } from "../../helm/release.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { instancesUnder } from "../values/releases.js";
import type { Group } from "./groups.js";

/** A group as its files now read. */
export interface Snapshot {
  /** By folder: every instance that the roots make. */
  readonly modules: ReadonlyMap<string, readonly [ModuleInstance, ...ModuleInstance[]]>;
  /** Releases and templates, by root and address, which rewriting does not change. */
  readonly releases: ReadonlyMap<string, Release>;
}

export function takeSnapshot(engine: Engine, { roots, members }: Group): Snapshot {
  const modules = new Map<string, [ModuleInstance, ...ModuleInstance[]]>();
  const add = (root: string) => {
    for (const instance of instancesUnder(engine.rootInstance(root))) {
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
    .flatMap((module) => [...module.releases, ...module.templates]);
  return { modules, releases: new Map(releases.map((release) => [keyOf(release), release])) };
}

function keyOf({ resource, address }: Release): string {
  return `${resource.instance.root.module.directory}\n${address}`;
}
