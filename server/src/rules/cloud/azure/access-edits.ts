import { quoteString, unusedName } from "../../../hcl/edit/quote.js";
import { descendants } from "../../../hcl/query.js";
import { NETWORK_ROLE } from "../../../knowledge/azure.js";
import { evaluate } from "../../../terraform/evaluate/evaluate.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { replace, type Edit } from "../../../text/edit.js";
import { textOf } from "../../../text/source.js";
import { changeArgument } from "../grant-edits.js";
import { plain, spell, type Spelling } from "../spelling.js";
import { resourcesAround } from "../trace.js";
import type { GroupAccess } from "./access.js";
import { identityOf } from "./identity.js";
import { isGroupNamed } from "./resource-group.js";

/** The object id of the cluster's identity. */
export function spellPrincipal(from: ModuleInstance, { cluster }: GroupAccess): Spelling | undefined {
  const source = cluster && identityOf(cluster).source;
  return source && spell(from, source.resource, source.attribute);
}

/** The same for an assignment that refers to the right resource already, however it indexes it. */
export function respellPrincipal(
  assignment: ResourceInstance,
  { cluster }: GroupAccess,
): Spelling | undefined {
  const source = cluster && identityOf(cluster).source;
  const given = assignment.argument("principal_id");
  if (!source || !given) return undefined;
  const { file } = given.site;
  const whole = [...descendants(given.attribute.value)].find((node) => {
    const isTraversal = node.kind === "index" || node.kind === "get-attribute";
    const reference = isTraversal ? evaluate(node, file, assignment.scope).reference : undefined;
    return reference?.target === source.resource && reference.path.length === 0;
  });
  return whole && plain(`${textOf(file.span(whole))}.${source.attribute}`);
}

/** The id of the group, from a resource or data source that the code has. */
export function spellScope(from: ModuleInstance, { group }: GroupAccess): Spelling | undefined {
  return resourcesAround(from, "azurerm_resource_group")
    .filter((each) => isGroupNamed(each, group))
    .flatMap((each) => spell(from, each, "id") ?? [])
    .sort((a, b) => a.edits.length - b.edits.length)[0];
}

/** A new data source for the group of the IP, where the code has only its name. */
export function lookUpScope(from: ModuleInstance, { ip }: GroupAccess) {
  const group = ip && spell(from, ip, "resource_group_name");
  if (!ip || !group) return undefined;
  const name = unusedName(ip.name, (it) => !!from.module.find("data", "azurerm_resource_group", it));
  return {
    block: `data "azurerm_resource_group" "${name}" {\n  name = ${group.expression}\n}`,
    scope: { expression: `data.azurerm_resource_group.${name}.id`, edits: group.edits },
  };
}

export function changeToNetworkRole(assignment: ResourceInstance): Edit[] | undefined {
  const byId = assignment.argument("role_definition_id");
  const role = plain(quoteString(NETWORK_ROLE));
  const edits = changeArgument(assignment, byId ? "role_definition_id" : "role_definition_name", role);
  return edits && byId
    ? [replace(byId.site.file.span(byId.attribute.name), "role_definition_name"), ...edits]
    : edits;
}
