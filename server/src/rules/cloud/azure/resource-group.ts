import { DEFAULT_NODE_GROUP_PREFIX, NODE_GROUP_NAME } from "../../../knowledge/azure.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import { isResource, type ResourceInstance } from "../../../terraform/modules/resource.js";
import { instancesAround } from "../../../terraform/modules/tree.js";
import { evaluateAttribute } from "../../../terraform/modules/variable.js";
import { isEmpty, toText } from "../../../terraform/values/convert.js";
import { HOLE } from "../../../terraform/values/text.js";
import type { Value } from "../../../terraform/values/value.js";
import { resourcesOrModulesAround } from "../published-cluster.js";
import { areDifferentNames, isPlaceholder, isSameName, MAX_HOPS } from "../same-name.js";
import { resourcesAround, resourcesIn, withSources } from "../trace.js";

/** Whether a resource group is the node resource group of the configuration's AKS cluster. */
export function placeOfGroup(group: Value, instance: ModuleInstance): "node-group" | "elsewhere" | "unknown" {
  const clusters = resourcesOrModulesAround(instance, "azurerm_kubernetes_cluster");
  const text = toText(group)?.chars.toLowerCase() ?? HOLE;
  const isNodeGroup =
    text.startsWith(DEFAULT_NODE_GROUP_PREFIX) ||
    withSources([group]).some((source) => isNamedAsNodeGroup(source)) ||
    namedNodeGroups(instance, clusters).some((name) => isSameName(name, group));
  if (isNodeGroup) return "node-group";

  // AKS creates the node resource group itself, and refuses one that exists.
  const created = instancesAround(instance).flatMap((each) =>
    each.resources("resource", "azurerm_resource_group"),
  );
  const otherGroups = [
    ...created.map((resource) => resource.argument("name")?.value),
    ...clusters.map((cluster) => cluster.argument("resource_group_name")?.value),
  ];
  if (otherGroups.some((other) => other && isSameName(other, group))) return "elsewhere";
  const isRuledOut =
    !isPlaceholder(group) && clusters.length > 0 && clusters.every((it) => rulesOut(it, group));
  return isRuledOut ? "elsewhere" : "unknown";
}

/** The groups that a module declares or reads, without the node resource group. */
export function groupsIn(instance: ModuleInstance): ResourceInstance[] {
  return resourcesIn(instance, "azurerm_resource_group").filter((group) => {
    const name = group.argument("name")?.value;
    return name && group.presence === "on" && placeOfGroup(name, instance) !== "node-group";
  });
}

/** Whether two values are sure to name different groups. */
export function areDifferentGroups(a: Value, b: Value, instance: ModuleInstance): boolean {
  if (isSameName(a, b) || isPlaceholder(a) || isPlaceholder(b)) return false;
  if (areDifferentNames(a, b)) return true;
  const places = [a, b].map((group) => placeOfGroup(group, instance));
  if (places.includes("node-group")) return places.includes("elsewhere");
  // Azure refuses to create one group twice.
  const created = resourcesAround(instance, "azurerm_resource_group").filter(
    ({ mode, presence }) => mode === "resource" && presence === "on",
  );
  return [a, b].every((name) => created.some((group) => isGroupNamed(group, name)));
}

export function isGroupNamed(group: ResourceInstance, name: Value): boolean {
  const own = group.argument("name")?.value;
  return !!own && isSameName(own, name);
}

function isNamedAsNodeGroup({ reference }: Value, depth = 0): boolean {
  if (!reference || depth > MAX_HOPS) return false;
  const { target, path } = reference;
  const names = [target.mode === "variable" ? target.name : "", ...path];
  if (names.some((name) => NODE_GROUP_NAME.test(String(name)))) return true;
  // Reading a resource's argument hides where that came from.
  const argument = isResource(target) ? target.read(path) : undefined;
  return !!argument && withSources([argument]).some((source) => isNamedAsNodeGroup(source, depth + 1));
}

/** What clusters, and calls of modules that make one, name their node resource group. */
function namedNodeGroups(instance: ModuleInstance, clusters: readonly ResourceInstance[]): Value[] {
  const ofCalls = instancesAround(instance).flatMap(({ module, scope }) =>
    module
      .declarations("module")
      .flatMap((call) => call.attributes())
      .filter(({ attribute }) => NODE_GROUP_NAME.test(attribute.name.text))
      .flatMap((found) => evaluateAttribute(found, scope) ?? []),
  );
  return [...clusters.flatMap((cluster) => cluster.argument("node_resource_group")?.value ?? []), ...ofCalls];
}

/** Whether the known parts of a name show that it is not this cluster's node resource group. */
function rulesOut(cluster: ResourceInstance, name: Value): boolean {
  if (cluster.mode === "data") return false;
  const given = cluster.argument("node_resource_group")?.value;
  if (given && (isPlaceholder(given) || !isEmpty(given))) return areDifferentNames(given, name);
  const [start = ""] = (toText(name)?.chars.toLowerCase() ?? HOLE).split(HOLE);
  return !DEFAULT_NODE_GROUP_PREFIX.startsWith(start);
}
