import { providerConfigurationOf, type ProviderConfiguration } from "../../helm/provider-configuration.js";
import type { Release } from "../../helm/release.js";
import { evaluateBlocks } from "../../terraform/modules/nested-blocks.js";
import { isResource, type ResourceInstance } from "../../terraform/modules/resource.js";
import type { MapValue, Referent } from "../../terraform/values/value.js";
import { attributeAround, clusterAttributeAt, resourcesOrModulesAround } from "./published-cluster.js";
import { isSameName } from "./same-name.js";
import { withSources } from "./trace.js";

/** The cluster that a release's provider connects to, or else the only one in the configuration. */
export function clusterOf(release: Release, type: string): ResourceInstance | undefined {
  const targets = hostTargetsOf(release);
  const named = targets.filter(isResource).filter((target) => target.type === type);
  // A host from a remote module or another kind of resource is some other cluster's.
  if (named.length === 0 && targets.some(({ mode }) => mode !== "variable")) return undefined;
  const candidates = named.length > 0 ? named : resourcesOrModulesAround(release.resource.instance, type);
  const [only, ...others] = new Set(candidates.map((cluster) => managedTwinOf(cluster)));
  return others.length === 0 ? only : undefined;
}

/** What the `host` of a release's provider is read from. */
export function hostTargetsOf(release: Release): Referent[] {
  const host = connectionOf(providerConfigurationOf(release.resource))?.members.get("host")?.value;
  return withSources(host ? [host] : []).flatMap(
    ({ reference }) =>
      clusterAttributeAt(release.resource.instance, reference)?.resource ?? reference?.target ?? [],
  );
}

/** The `kubernetes` block or argument of a Helm provider. */
export function connectionOf(provider: ProviderConfiguration | undefined): MapValue | undefined {
  if (!provider) return undefined;
  const [block] = evaluateBlocks(provider.declaration.blocks("kubernetes"), provider.instance.scope).blocks;
  const value = block?.object ?? provider.argument("kubernetes");
  return value?.kind === "map" ? value : undefined;
}

/** The resource that a data source looks up, where the same configuration creates it. Else the argument. */
export function managedTwinOf(resource: ResourceInstance, key = "name"): ResourceInstance {
  const name = resource.mode === "data" ? resource.argument(key)?.value : undefined;
  if (!name) return resource;
  const [twin, ...others] = resourcesOrModulesAround(resource.instance, resource.type).filter((each) => {
    const own = each.mode === "resource" ? each.argument(key)?.value : undefined;
    return own && (isSameName(own, name) || attributeAround(resource.instance, name)?.resource === each);
  });
  return twin && others.length === 0 ? twin : resource;
}
