// Sources: variables.tf and outputs.tf of Azure/terraform-azurerm-aks from 5.0.0, and of
// terraform-google-modules/terraform-google-kubernetes-engine.

type Path = readonly (string | number)[];

/** A published module that makes one cluster, for when `terraform init` has not installed it. */
export interface ClusterModule {
  /** Matches its address in the registry and on GitHub. */
  readonly source: RegExp;
  /** Earlier major versions have other inputs and outputs. */
  readonly firstMajor: number;
  /** Of the cluster's resource. */
  readonly type: string;
  /** For each argument of the cluster, the inputs that can give it. The first that a call has does. */
  readonly inputs: Readonly<Record<string, readonly Path[]>>;
  /** The arguments that have a value without an input. */
  readonly defaults: Readonly<Record<string, string>>;
  /** The attribute of the cluster that each output is. */
  readonly outputs: Readonly<Record<string, Path>>;
}

export const CLUSTER_MODULES: readonly ClusterModule[] = [
  {
    source: /(^|\/)Azure\/aks\/azurerm(\/\/v4)?$|Azure\/terraform-azurerm-aks(\.git)?(\/\/v4)?(\?|$)/i,
    firstMajor: 5,
    type: "azurerm_kubernetes_cluster",
    inputs: {
      name: [["cluster_name"]],
      location: [["location"]],
      resource_group_name: [["resource_group_name"]],
      node_resource_group: [["node_resource_group"]],
      kubernetes_version: [["kubernetes_version"]],
      "identity.0.type": [["identity_type"]],
      "identity.0.identity_ids": [["identity_ids"]],
      "service_principal.0.client_id": [["client_id"]],
      "kubelet_identity.0.user_assigned_identity_id": [["kubelet_identity", "user_assigned_identity_id"]],
      "network_profile.0.load_balancer_sku": [["load_balancer_sku"]],
      "default_node_pool.0.vnet_subnet_id": [["vnet_subnet_id"], ["vnet_subnet", "id"]],
    },
    defaults: { "identity.0.type": "SystemAssigned" },
    outputs: {
      aks_id: ["id"],
      aks_name: ["name"],
      location: ["location"],
      host: ["kube_config", 0, "host"],
      admin_host: ["kube_admin_config", 0, "host"],
      cluster_fqdn: ["fqdn"],
      cluster_private_fqdn: ["private_fqdn"],
      cluster_identity: ["identity", 0],
      kubelet_identity: ["kubelet_identity"],
      node_resource_group: ["node_resource_group"],
      node_resource_group_id: ["node_resource_group_id"],
    },
  },
  {
    source:
      /terraform-google-modules\/(kubernetes-engine\/google|terraform-google-kubernetes-engine(\.git)?)(\/\/modules\/[\w-]*(public|private)-cluster[\w-]*)?(\?|$)/,
    firstMajor: 0,
    type: "google_container_cluster",
    inputs: {
      name: [["name"]],
      project: [["project_id"]],
      location: [["region"], ["zones", 0]],
      "private_cluster_config.0.enable_private_nodes": [["enable_private_nodes"]],
    },
    defaults: {},
    outputs: { name: ["name"], location: ["location"], endpoint: ["endpoint"] },
  },
];
