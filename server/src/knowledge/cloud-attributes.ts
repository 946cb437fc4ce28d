import { EIP_ANNOTATION, ROLE_ANNOTATION, SUBNETS_ANNOTATION } from "./aws.js";
import { ADDRESS_ANNOTATIONS, INTERNAL_SUBNET_ANNOTATION, RESOURCE_GROUP_ANNOTATION } from "./azure.js";
import { GLOBAL_IP_ANNOTATION, REGIONAL_IP_ANNOTATION, SERVICE_IP_ANNOTATION } from "./gcp.js";

/** Which attribute of a resource an annotation or field takes. */
export interface DueAttribute {
  readonly key: string;
  /** What the setting takes, for a message. */
  readonly takes: string;
  readonly type: string;
  /** Absent where the resource is of the wrong kind. */
  readonly right?: string;
  /** Only those that cannot hold the right value. Commas join the steps of a nested one. */
  readonly wrong: readonly string[];
}

const AZURE_IP = {
  ip_address: { takes: "an IP address", right: "ip_address", wrong: ["id", "name", "fqdn"] },
  name: { takes: "the name of an IP", right: "name", wrong: ["id", "ip_address", "fqdn"] },
};
const GOOGLE_IP_NAME = {
  takes: "the name of an address",
  right: "name",
  wrong: ["id", "self_link", "address"],
};
const RESERVED_IP = { key: "loadBalancerIP", takes: "a reserved IP address" };
const GROUP = { key: RESOURCE_GROUP_ANNOTATION, takes: "the name of a resource group" };
const ROLE = { key: ROLE_ANNOTATION, takes: "the ARN of a role" };
const SUBNET = { takes: "subnet ids", type: "aws_subnet", right: "id", wrong: ["arn", "cidr_block"] };

export const DUE_ATTRIBUTES: readonly DueAttribute[] = [
  { key: "loadBalancerIP", type: "azurerm_public_ip", ...AZURE_IP.ip_address },
  ...Array.from(ADDRESS_ANNOTATIONS, ([key, attribute]) => ({
    key,
    type: "azurerm_public_ip",
    ...AZURE_IP[attribute],
  })),
  {
    ...RESERVED_IP,
    type: "azurerm_kubernetes_cluster",
    wrong: ["kube_config,0,host", "kube_admin_config,0,host", "fqdn"],
  },
  {
    key: "service.beta.kubernetes.io/azure-dns-label-name",
    takes: "a label without dots",
    type: "azurerm_public_ip",
    right: "domain_name_label",
    wrong: ["fqdn"],
  },
  {
    key: "azure.workload.identity/client-id",
    takes: "the client id of an identity",
    type: "azurerm_user_assigned_identity",
    right: "client_id",
    wrong: ["id", "name", "principal_id", "tenant_id"],
  },
  { ...GROUP, type: "azurerm_resource_group", right: "name", wrong: ["id"] },
  { ...GROUP, type: "azurerm_public_ip", right: "resource_group_name", wrong: ["id", "ip_address"] },
  {
    ...GROUP,
    type: "azurerm_kubernetes_cluster",
    right: "node_resource_group",
    wrong: ["node_resource_group_id"],
  },
  {
    key: INTERNAL_SUBNET_ANNOTATION,
    takes: "the name of a subnet",
    type: "azurerm_subnet",
    right: "name",
    wrong: ["id"],
  },

  {
    key: "loadBalancerIP",
    takes: "an IP address",
    type: "google_compute_address",
    right: "address",
    wrong: ["id", "name", "self_link"],
  },
  { ...RESERVED_IP, type: "google_container_cluster", wrong: ["endpoint"] },
  {
    key: "iam.gke.io/gcp-service-account",
    takes: "the email address of a service account",
    type: "google_service_account",
    right: "email",
    wrong: ["id", "name", "unique_id", "member"],
  },
  { key: GLOBAL_IP_ANNOTATION, type: "google_compute_global_address", ...GOOGLE_IP_NAME },
  { key: REGIONAL_IP_ANNOTATION, type: "google_compute_address", ...GOOGLE_IP_NAME },
  { key: SERVICE_IP_ANNOTATION, type: "google_compute_address", ...GOOGLE_IP_NAME },

  {
    key: EIP_ANNOTATION,
    takes: "allocation ids",
    type: "aws_eip",
    right: "id",
    wrong: ["public_ip", "private_ip", "public_dns", "association_id", "arn"],
  },
  { key: SUBNETS_ANNOTATION, ...SUBNET },
  { key: "alb.ingress.kubernetes.io/subnets", ...SUBNET },
  { ...ROLE, type: "aws_iam_role", right: "arn", wrong: ["id", "name", "unique_id"] },
  { ...ROLE, type: "aws_iam_policy", wrong: ["arn", "id", "name"] },
];
