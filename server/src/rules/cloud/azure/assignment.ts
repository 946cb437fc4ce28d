import type { Release } from "../../../helm/release.js";
import { ROLE_NAMES } from "../../../knowledge/azure.js";
import type { Declaration } from "../../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { toText } from "../../../terraform/values/convert.js";
import { stringValue } from "../../../terraform/values/make.js";
import type { Value } from "../../../terraform/values/value.js";
import { textOf } from "../../../text/source.js";
import { managedTwinOf } from "../cluster.js";
import { attributeAround } from "../published-cluster.js";
import { isSameName, settledString } from "../same-name.js";
import { attributeOf, resourcesAround } from "../trace.js";
import { unreadCallsAround } from "../unread-modules.js";
import { areDifferentGroups } from "./resource-group.js";

/** Without those that a module's call leaves switched off. What a root's default switches off may well be on. */
export function assignmentsAround({ resource }: Release): ResourceInstance[] {
  return resourcesAround(resource.instance, "azurerm_role_assignment").filter(
    ({ presence, instance }) => presence !== "off" || !instance.caller || resource.presence === "off",
  );
}

/** The name of an `azurerm_role_assignment`'s role. Undefined where it is unknown, or a custom definition. */
export function roleOf(assignment: ResourceInstance): string | undefined {
  const id = assignment.argument("role_definition_id")?.value;
  const definition = attributeOf(id)?.resource;
  const builtIn = definition?.mode === "data" ? definition.argument("name")?.value : undefined;
  const guid = (id && toText(id)?.chars.slice(-36).toLowerCase()) ?? "";
  return settledString(assignment.argument("role_definition_name")?.value ?? builtIn) ?? ROLE_NAMES.get(guid);
}

/** How an assignment's scope lies to the group that holds an IP. */
export type Scope =
  /** That group, or the IP alone. */
  | "exact"
  /** A subscription or a management group. */
  | "subscription"
  /** Another group, or the cluster itself. */
  | "beside"
  | "unrelated"
  | "unknown";

export function scopeOf(assignment: ResourceInstance, group: Value, ip: ResourceInstance | undefined): Scope {
  const scope = assignment.argument("scope")?.value;
  if (!scope) return "unknown";
  const named = groupOfScope(scope);
  if (named && isSameName(named, group)) return "exact";
  if (named) return areDifferentGroups(named, group, assignment.instance) ? "beside" : "unknown";

  const read = attributeAround(assignment.instance, scope);
  if (!read) {
    const isWide = /^\/(subscriptions|providers\/Microsoft\.Management\/managementGroups)\/[^/]+\/?$/i;
    return isWide.test(toText(scope)?.chars ?? "") ? "subscription" : "unknown";
  }
  const resource = managedTwinOf(read.resource);
  if (/^azurerm_(subscription|management_group)$/.test(resource.type)) return "subscription";
  if (resource.type === "azurerm_kubernetes_cluster") return "beside";
  if (resource.type === "azurerm_public_ip") {
    if (ip && resource === managedTwinOf(ip)) return "exact";
    return ip?.mode === "resource" && resource.mode === "resource" ? "unrelated" : "unknown";
  }
  const isOwnId = read.path.join() === "id" && /^azurerm_(?!resource|client_config)/.test(resource.type);
  return isOwnId ? "unrelated" : "unknown";
}

/** The name of the resource group that a scope is. */
export function groupOfScope(scope: Value): Value | undefined {
  const read = attributeOf(scope);
  if (read?.resource.type === "azurerm_resource_group") return read.resource.argument("name")?.value;
  const text = toText(scope);
  const name = text && /(?<=\/resourceGroups\/)[^/]+$/i.exec(text.chars);
  return text && name ? stringValue(text.slice(name.index), scope.origin) : undefined;
}

/** Whether a module that is not at hand is asked for such a role, as Azure's own module for AKS can be. */
export function mayGrantUnseen(instance: ModuleInstance, scope: "group" | "subnet"): boolean {
  // That switch of Azure's module is for the nodes' subnets alone.
  const mention = scope === "subnet" ? /contributor/i : /(?<!create_role_assignment_network_)contributor/i;
  const asks = (call: Declaration) =>
    call.attributes().some(({ file, attribute }) => mention.test(textOf(file.span(attribute))));
  return unreadCallsAround(instance, asks).length > 0;
}
