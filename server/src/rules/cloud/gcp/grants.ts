import { GUARDED_KINDS, predefinedRoleWrites } from "../../../knowledge/gcp.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { knownString } from "../../../terraform/values/inspect.js";
import type { Origin, Value } from "../../../terraform/values/value.js";
import { settledString } from "../same-name.js";
import { attributeOf, resourcesAround, withSources } from "../trace.js";
import { unreadCallsAround } from "../unread-modules.js";
import { type Account, isMember } from "./account.js";
import type { GuardedObject } from "./chart-objects.js";

const GRANT_TYPES = ["project", "folder", "organization"].flatMap((level) => [
  `google_${level}_iam_member`,
  `google_${level}_iam_binding`,
]);
const BINDING_TYPES = ["kubernetes_cluster_role_binding", "kubernetes_cluster_role_binding_v1"];
/** Built into Kubernetes, and without rights on roles, bindings or webhooks. */
const LESSER_CLUSTER_ROLES = new Set(["view", "edit"]);

/** An IAM role on a project, or above one. */
export interface Grant {
  readonly resource: ResourceInstance;
  readonly role: Value;
  readonly site: Origin | undefined;
  readonly members: readonly Value[];
}

export function grantsAround(instance: ModuleInstance): Grant[] {
  const direct = GRANT_TYPES.flatMap((type) => resourcesAround(instance, type)).map((resource) => ({
    resource,
    role: resource.argument("role"),
    members: (resource.argument("member") ?? resource.argument("members"))?.value,
  }));
  const inPolicies = resourcesAround(instance, "google_iam_policy").flatMap((resource) =>
    resource.nested("binding").map(({ object: { members } }) => ({
      resource,
      role: members.get("role"),
      members: members.get("members")?.value,
    })),
  );
  return [...direct, ...inPolicies].flatMap(({ resource, role, members }) => {
    if (!role || !members) return [];
    const listed = members.kind === "list" ? [...members.items, ...(members.rest ?? [])] : [members];
    return { resource, role: role.value, site: role.site, members: listed };
  });
}

/** The permissions that installing an object takes, in the order in which Helm uses them. */
export function permissionsFor({ kind, hook }: GuardedObject): string[] {
  return (hook ? ["delete", "create"] : ["create"]).map((verb) => `container.${GUARDED_KINDS[kind]}.${verb}`);
}

/** A role that is unknown, or a custom one whose permissions are, may allow anything. */
export function mayAllow(role: Value, object: GuardedObject, permission: string): boolean {
  const name = settledString(role);
  if (name?.startsWith("roles/")) return predefinedRoleWrites(name, object.kind);
  const permissions = attributeOf(role)?.resource.argument("permissions")?.value;
  if (permissions?.kind !== "list" || permissions.rest?.length) return true;
  return permissions.items.some((item) => (knownString(item) ?? permission) === permission);
}

/** Whether a cluster role binding, or a remote module that is given a sufficient role, may cover the account. */
export function mayHaveOtherAccess(instance: ModuleInstance, account: Account | undefined): boolean {
  const isBound = BINDING_TYPES.flatMap((type) => resourcesAround(instance, type))
    .filter((binding) => !LESSER_CLUSTER_ROLES.has(knownString(binding.read(["role_ref", 0, "name"])) ?? ""))
    .flatMap((binding) => binding.nested("subject"))
    .some(({ object: { members } }) => {
      const [kind, name] = [knownString(members.get("kind")?.value), members.get("name")?.value];
      return (
        kind !== "ServiceAccount" &&
        (kind !== "User" || !account || !name || isMember(name, account) !== false)
      );
    });
  return isBound || unreadCallsAround(instance).some(passesAdminRole);
}

function passesAdminRole(call: ResourceInstance): boolean {
  const given = call.declaration
    .attributes()
    .flatMap(({ attribute }) => call.argument(attribute.name.text)?.value ?? []);
  return withSources(given)
    .flatMap((value) =>
      value.kind === "map" ? [...value.members.keys()] : value.kind === "string" ? value.text.chars : [],
    )
    .some((text) => predefinedRoleWrites(text.replace(/.*=>/, ""), "ClusterRole"));
}
