import { isResource, type ResourceInstance } from "../../../terraform/modules/resource.js";
import { knownString } from "../../../terraform/values/inspect.js";
import type { Value } from "../../../terraform/values/value.js";
import { managedTwinOf } from "../cluster.js";
import { attributeAround } from "../published-cluster.js";
import { isSameName } from "../same-name.js";
import { attributeOf, resourcesAround, withSources, type AttributeRead } from "../trace.js";

export const CLUSTER = "azurerm_kubernetes_cluster";
const USER_IDENTITY = "azurerm_user_assigned_identity";
const SERVICE_PRINCIPAL = "azuread_service_principal";
const CLIENT_ID_NAMES = ["client_id", "application_id"];

/** The identity of a cluster's control plane, which manages load balancers. */
export interface ClusterIdentity {
  readonly kind: "system" | "user" | "service-principal" | "unknown";
  /** Where its object id can be read. */
  readonly source?: { readonly resource: ResourceInstance; readonly attribute: string } | undefined;
}

export function identityOf(cluster: ResourceInstance): ClusterIdentity {
  const clientId = cluster.read(["service_principal", 0, "client_id"]);
  if (clientId) {
    const resource = resourcesAround(cluster.instance, SERVICE_PRINCIPAL).find((principal) =>
      CLIENT_ID_NAMES.some((name) => {
        const own = principal.argument(name)?.value;
        return attributeOf(clientId)?.resource === principal || (own && isSameName(own, clientId));
      }),
    );
    return { kind: "service-principal", source: resource && { resource, attribute: "object_id" } };
  }
  const type = knownString(cluster.read(["identity", 0, "type"]));
  if (type === "SystemAssigned") {
    return { kind: "system", source: { resource: cluster, attribute: "identity[0].principal_id" } };
  }
  if (type !== "UserAssigned") return { kind: "unknown" };
  const ids =
    cluster.read(["identity", 0, "identity_ids"]) ??
    cluster.read(["identity", 0, "user_assigned_identity_id"]);
  const resource = userIdentityIn(ids);
  return { kind: "user", source: resource && { resource, attribute: "principal_id" } };
}

/** Whom a role assignment's `principal_id` stands for. */
export type Principal =
  | "cluster"
  | "kubelet"
  /** The right identity, by an id that is not its object id. */
  | "wrong-id"
  /** The system-assigned identity of a cluster that has none. */
  | "empty"
  | "other"
  | "unknown";

export function principalOf(value: Value | undefined, cluster: ResourceInstance | undefined): Principal {
  const read = cluster ? attributeAround(cluster.instance, value) : attributeOf(value);
  if (!value || !cluster) return read?.path[0] === "kubelet_identity" ? "other" : "unknown";
  const clientId = cluster.read(["service_principal", 0, "client_id"]);
  if (clientId && isSameName(value, clientId)) return "wrong-id";
  if (!read) return "unknown";
  // An application's own object id is not that of its service principal.
  if (read.resource.type === "azuread_application" && read.resource === attributeOf(clientId)?.resource)
    return "wrong-id";
  const resource = managedTwinOf(read.resource);
  const identity = identityOf(cluster);
  if (resource === cluster) return principalOfCluster(read, identity);
  if (resource === identity.source?.resource) {
    const isObjectId = ["principal_id", "object_id"].includes(String(read.path[0]));
    if (isObjectId || (resource.type === SERVICE_PRINCIPAL && read.path[0] === "id")) return "cluster";
    return "wrong-id";
  }
  // Where the cluster's identity is not traced, any identity of its kind may be it.
  const mayBeIt = identity.source?.resource.mode !== "resource" && identity.kind !== "system";
  if (resource.type === USER_IDENTITY && resource === kubeletIdentityOf(cluster) && !mayBeIt)
    return "kubelet";
  if (resource.type === "azurerm_client_config") return mayBeIt ? "unknown" : "other";
  return mayBeIt || resource.mode === "data" || resource.type === "azuread_group" ? "unknown" : "other";
}

function principalOfCluster({ resource, path }: AttributeRead, { kind, source }: ClusterIdentity): Principal {
  if (path[0] === "identity") {
    if (path.at(-1) === "tenant_id") return "wrong-id";
    if (path.at(-1) !== "principal_id") return "unknown";
    return kind === "user" ? "empty" : "cluster";
  }
  if (path[0] === "id") return "wrong-id";
  if (path[0] !== "kubelet_identity") return "other";
  if (kind === "system") return "kubelet";
  // One user-assigned identity can fill both parts.
  const cluster = managedTwinOf(resource);
  const isAssigned =
    cluster.mode === "data" ||
    cluster.declaration.blocks("kubelet_identity").length > 0 ||
    cluster.declaration.attribute("kubelet_identity");
  if (!isAssigned) return "kubelet";
  const own = kubeletIdentityOf(cluster);
  if (!own || !source) return "unknown";
  return own === source.resource ? "cluster" : "kubelet";
}

function kubeletIdentityOf(cluster: ResourceInstance): ResourceInstance | undefined {
  return userIdentityIn(cluster.read(["kubelet_identity", 0, "user_assigned_identity_id"]));
}

function userIdentityIn(ids: Value | undefined): ResourceInstance | undefined {
  const targets = withSources(ids ? [ids] : []).map(({ reference }) => reference?.target);
  const [only, ...others] = new Set(targets.filter(isResource).filter(({ type }) => type === USER_IDENTITY));
  return only && others.length === 0 ? managedTwinOf(only) : undefined;
}
