import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import { chooseProvider, type ProviderChoice } from "./provider.js";
import { helmProviderBlocks } from "./provider-parts.js";
import { readRelease, type Release } from "./release.js";
import type { ChartAccess } from "./release-chart.js";
import { standInsFor, unreadHelmCalls } from "./unread-calls.js";

/** The Helm side of one instance of a module. */
export interface HelmModule {
  readonly instance: ModuleInstance;
  readonly provider: ProviderChoice;
  readonly releases: readonly Release[];
  /** `data "helm_template"`, which takes the same values and installs nothing. */
  readonly templates: readonly Release[];
  /** For calls of modules that are not installed: stand-ins that hold only the `set` entries given to them. */
  readonly standIns: readonly Release[];
}

/** The more lenient of the two, since the module that would tell is not at hand. */
const STAND_IN_PROVIDER: ProviderChoice = {
  major: 3,
  basis: "newest",
  reason: "its module is not installed",
};

export function readHelmModule(instance: ModuleInstance, access: ChartAccess): HelmModule {
  const provider = chooseProvider(instance);
  const read = (mode: "resource" | "data", type: string): Release[] =>
    instance.resources(mode, type).map((resource) => readRelease(resource, provider, access));
  return {
    instance,
    provider,
    releases: read("resource", "helm_release"),
    templates: read("data", "helm_template"),
    standIns: unreadHelmCalls(instance)
      .flatMap((call) => standInsFor(instance, call))
      .map((resource) => readRelease(resource, STAND_IN_PROVIDER, access)),
  };
}

export function evaluated(module: HelmModule): HelmModule {
  for (const release of releasesIn([module])) release.evaluate();
  return module;
}

export function usesHelm(module: Module): boolean {
  return (
    module.declarations("resource", "helm_release").length > 0 ||
    module.declarations("data", "helm_template").length > 0 ||
    module.declarations("data", "helm_repository").length > 0 ||
    helmProviderBlocks(module).length > 0
  );
}

/** All that takes values: releases, templates and stand-ins. */
export function releasesIn(modules: readonly HelmModule[]): Release[] {
  return modules.flatMap((module) => [...module.releases, ...module.templates, ...module.standIns]);
}
