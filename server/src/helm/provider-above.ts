import path from "node:path";
import { ancestors } from "../host/paths.js";
import { isModulesFolder } from "../terraform/modules/file-names.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import { constraintsOf } from "../terraform/provider-version.js";
import { canMeetAll } from "../terraform/version-constraint.js";
import { HELM_PROVIDER } from "./provider-versions.js";

/** Whether the modules that a folder is a part of keep the Helm provider below a major version. */
export function isHeldBelowFromAbove(instance: ModuleInstance, major: number): boolean {
  const constraints = modulesAbove(instance).map((module) =>
    constraintsOf(module, HELM_PROVIDER).map(({ text }) => text),
  );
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
    .filter((folder) => folder === rootModule.directory || isModulesFolder(folder))
    .map((folder) => configuration.moduleIn(path.dirname(folder)));
}
