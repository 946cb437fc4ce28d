import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import { chooseProvider, type ProviderChoice } from "./provider.js";
import type { ChartAccess } from "./release-chart.js";
import { readRelease, type Release } from "./release.js";

/** The Helm side of one instance of a module. */
export interface HelmModule {
  readonly instance: ModuleInstance;
  readonly provider: ProviderChoice;
  readonly releases: readonly Release[];
  /** `data "helm_template"`, which takes the same values and installs nothing. */
  readonly templates: readonly Release[];
}

export function readHelmModule(instance: ModuleInstance, access: ChartAccess): HelmModule {
  const provider = chooseProvider(instance);
  const read = (mode: "resource" | "data", type: string): Release[] =>
    instance.resources(mode, type).map((resource) => readRelease(resource, provider, access));
  return {
    instance,
    provider,
    releases: read("resource", "helm_release"),
    templates: read("data", "helm_template"),
  };
}

export function usesHelm(module: Module): boolean {
  return (
    module.declarations("resource", "helm_release").length > 0 ||
    module.declarations("data", "helm_template").length > 0 ||
    module.declarations("data", "helm_repository").length > 0 ||
    module.declarations("provider", "helm").length > 0
  );
}
