import path from "node:path";
import { findItem, literalString } from "../hcl/query.js";
import { ancestors } from "../host/paths.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import { requiredProviders } from "../terraform/provider-version.js";
import { canMeetAll } from "../terraform/version-constraint.js";
import { helmProviderBlocks } from "./provider-parts.js";
import { requiredHelmName } from "./provider-versions.js";

/** Whether the modules that a folder is a part of keep the Helm provider below a major version. */
export function isHeldBelowFromAbove(instance: ModuleInstance, major: number): boolean {
  const constraints = modulesAbove(instance).map(writtenConstraints);
  return !canMeetAll([...(constraints.find(({ length }) => length > 0) ?? []), `>= ${major}`]);
}

/**
 * The likely callers of a module that nothing calls, as when its call is commented out: the folder above it, and
 * each that holds it under "modules". None for a module that is applied by itself.
 */
export function modulesAbove({ configuration, isDeployable }: ModuleInstance): Module[] {
  const { rootModule } = configuration;
  // A folder of provider blocks alone is there to be linked or copied into a root.
  const declaresNothing = ["resource", "data", "module"].every(
    (type) => rootModule.declarations(type).length === 0,
  );
  if (isDeployable && !declaresNothing) return [];
  return [...ancestors(rootModule.directory)]
    .filter((folder) => folder === rootModule.directory || /^modules?$/.test(path.basename(folder)))
    .map((folder) => configuration.moduleIn(path.dirname(folder)));
}

function writtenConstraints(module: Module): string[] {
  const entry = requiredProviders(module).get(requiredHelmName(module) ?? "")?.attribute.value;
  return [
    entry?.kind === "object" ? findItem(entry, "version")?.value : entry,
    ...helmProviderBlocks(module).map((provider) => provider.attribute("version")?.attribute.value),
  ].flatMap((expression) => literalString(expression) ?? []);
}
