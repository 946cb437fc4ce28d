import type { Release } from "../../helm/release.js";
import { walk } from "../../helm/values/tree.js";
import { AZURE_PROVIDERS, OTHER_BALANCER_ANNOTATION, OTHER_CLOUD_PROVIDERS } from "../../knowledge/azure.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { hostTargetsOf } from "./cluster.js";

/** Where a release is deployed, as far as its annotations, its provider, its module and that module's callers show. */
export function cloudShownBy(release: Release): "azure" | "other" | "several" | "none" {
  const keys = Array.from(walk(release.values), ({ path }) => path.join("."));
  const byAnnotations = verdict(
    keys.some((key) => /kubernetes\.io\/azure-|azure\.workload\.identity/.test(key)),
    keys.some((key) => OTHER_BALANCER_ANNOTATION.test(key) && /annotations\./i.test(key)),
  );
  if (byAnnotations !== "none") return byAnnotations;

  // The cluster can be in a sibling or a child module.
  if (hostTargetsOf(release).some(({ type }) => type === "azurerm_kubernetes_cluster")) return "azure";

  for (let at: ModuleInstance | undefined = release.resource.instance; at; at = at.caller?.instance) {
    const { module } = at;
    const types = ["resource", "data", "provider"]
      .flatMap((kind) => module.declarations(kind))
      .map(({ block }) => block.labels[0]?.text ?? "");
    const providers = types.map((type) => type.replace(/_.*/, ""));
    const shown = verdict(
      providers.some((provider) => AZURE_PROVIDERS.has(provider)),
      providers.some((provider) => OTHER_CLOUD_PROVIDERS.has(provider)),
    );
    // Beside an AKS cluster, another cloud's resources are likely to be DNS or storage.
    const clusters = types.filter((type) => /_(kubernetes|container|eks|k8s)_cluster$/.test(type));
    const isAks = clusters.length > 0 && clusters.every((type) => type.startsWith("azurerm_"));
    if (shown !== "none") return isAks ? "azure" : shown;
  }
  return "none";
}

function verdict(showsAzure: boolean, showsOther: boolean) {
  if (showsAzure) return showsOther ? "several" : "azure";
  return showsOther ? "other" : "none";
}
