// Sources: Google Cloud's predefined role definitions, kubernetes/cloud-provider-gcp
// (providers/gce/gce_loadbalancer_external.go, gce_address_manager.go) and kubernetes/ingress-gce (pkg/annotations/ingress.go).

/** The least predefined role that may write RBAC objects. */
export const ADMIN_ROLE = "roles/container.admin";

/** The kinds that GKE's everyday roles may not write, with the resource that names their IAM permissions. */
export const GUARDED_KINDS = {
  ClusterRole: "clusterRoles",
  ClusterRoleBinding: "clusterRoleBindings",
  Role: "roles",
  RoleBinding: "roleBindings",
  ValidatingWebhookConfiguration: "validatingWebhookConfigurations",
  MutatingWebhookConfiguration: "mutatingWebhookConfigurations",
} as const;

export type GuardedKind = keyof typeof GUARDED_KINDS;

export function isGuardedKind(kind: string): kind is GuardedKind {
  return Object.hasOwn(GUARDED_KINDS, kind);
}

/** Several service agents' roles may write them too, so all of those are accepted. */
const WRITES_ALL =
  /^roles\/(owner|container\.admin|composer\.worker|iam\.infrastructureAdmin|.*serviceAgent)$/i;

/** Whether a predefined role may create and delete objects of a kind. */
export function predefinedRoleWrites(role: string, kind: GuardedKind): boolean {
  return WRITES_ALL.test(role) || (role === "roles/editor" && kind.endsWith("WebhookConfiguration"));
}

/** Roles that one grants an account so that it can work with clusters. */
export const CLUSTER_ROLE =
  /^roles\/(editor|viewer|container\.(developer|editor|viewer|clusterAdmin|clusterViewer))$/;

/** These take the names of reserved addresses. */
export const GLOBAL_IP_ANNOTATION = "kubernetes.io/ingress.global-static-ip-name";
export const REGIONAL_IP_ANNOTATION = "kubernetes.io/ingress.regional-static-ip-name";
export const SERVICE_IP_ANNOTATION = "networking.gke.io/load-balancer-ip-addresses";

export const TIER_ANNOTATION = "cloud.google.com/network-tier";
export const BALANCER_TYPE_ANNOTATION = "networking.gke.io/load-balancer-type";
export const OLD_BALANCER_TYPE_ANNOTATION = "cloud.google.com/load-balancer-type";

/** The ports on which the control plane of a private cluster reaches pods without a firewall rule. */
export const OPEN_WEBHOOK_PORTS: readonly number[] = [443, 10250];

/** The region of a region or zone, such as "europe-west1" for "europe-west1-b". */
export function regionOfLocation(location: string | undefined): string | undefined {
  return /^([a-z]+-[a-z]+\d+)(-[a-z])?$/.exec(location ?? "")?.[1];
}
