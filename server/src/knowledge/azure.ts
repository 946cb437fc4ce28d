// Sources: kubernetes-sigs/cloud-provider-azure, pkg/provider/azure_loadbalancer.go, and the AKS manual's
// "Use a static public IP address" and FAQ.

const PREFIX = "service.beta.kubernetes.io/";

export const RESOURCE_GROUP_ANNOTATION = `${PREFIX}azure-load-balancer-resource-group`;
export const INTERNAL_ANNOTATION = `${PREFIX}azure-load-balancer-internal`;

/** The attribute of `azurerm_public_ip` that a setting takes. */
export type IpAttribute = "name" | "ip_address";

/** Annotations that select a Service's address, strongest first. All outrank `loadBalancerIP`. */
export const ADDRESS_ANNOTATIONS: ReadonlyMap<string, IpAttribute> = new Map([
  [`${PREFIX}azure-pip-name`, "name"],
  [`${PREFIX}azure-pip-name-ipv6`, "name"],
  [`${PREFIX}azure-load-balancer-ipv4`, "ip_address"],
  [`${PREFIX}azure-load-balancer-ipv6`, "ip_address"],
]);

/** Unless a cluster names its node resource group, that is `MC_<group>_<cluster>_<location>`. */
export const DEFAULT_NODE_GROUP_PREFIX = "mc_";

/** Names of attributes, outputs and variables that hold a node resource group. */
export const NODE_GROUP_NAME = /(nodes?|(^|[^a-z])mc|managed)[_-]?(resource[_-]?group|rg(?![a-z])|group)/i;

/** Providers whose resources show that the code deploys to Azure, and those that show another cloud. */
export const AZURE_PROVIDERS = new Set(["azurerm", "azapi"]);
export const OTHER_CLOUD_PROVIDERS = new Set(
  "aws awscc google google-beta digitalocean oci alicloud ibm linode hcloud scaleway openstack ovh yandex exoscale vultr civo tencentcloud huaweicloud".split(
    " ",
  ),
);

/** Parts of the keys of other load balancers' annotations. */
export const OTHER_BALANCER_ANNOTATION =
  /aws-load-balancer|amazonaws|cloud\.google|gke\.io|do-loadbalancer|oraclecloud|oci-load-balancer|alibaba-cloud|hetzner|metallb|kube-vip|cilium/;

/** Where well-known charts keep the settings of their Services, by their templates. They ignore them elsewhere. */
export const SERVICE_PATHS: ReadonlyMap<string, RegExp> = new Map([
  ["ingress-nginx", /^(controller|controller\.metrics|defaultBackend)\.service(\.internal)?$/],
  ["nginx-ingress", /^(controller|controller\.metrics|defaultBackend)\.service(\.internal)?$/],
  ["nginx-ingress-controller", /^service$/],
  ["kubernetes-ingress", /^controller\.service$/],
]);

export const HEALTH_PROBE_ANNOTATION = `${PREFIX}azure-load-balancer-health-probe-request-path`;
export const INTERNAL_SUBNET_ANNOTATION = `${PREFIX}azure-load-balancer-internal-subnet`;

/** The least built-in role that lets a cluster read, attach and change a public IP. */
export const NETWORK_ROLE = "Network Contributor";

/** Built-in roles by their GUIDs, from Azure's role definitions. */
export const ROLE_NAMES: ReadonlyMap<string, string> = new Map([
  ["4d97b98b-1d4f-4787-a291-c67834d212e7", NETWORK_ROLE],
  ["b24988ac-6180-42a0-ab88-20f7382dd24c", "Contributor"],
  ["8e3af657-a8ff-443c-a75c-2fe8c4bcb635", "Owner"],
  ["acdd72a7-3385-48ef-bd42-f606fba81ae7", "Reader"],
]);

/** Roles that allow all that the network role does, and nearly everything else. */
export const BROAD_ROLE = /^(Contributor|Owner)$/i;

/** Built-in roles without `publicIPAddresses/join/action`. Any other role may be a custom one that has it. */
export const ROLE_WITHOUT_JOIN =
  /^(Reader|Managed Identity (Operator|Contributor)|Azure Kubernetes Service (Contributor Role|Cluster (Admin|User) Role|RBAC .*)|Acr(Pull|Push)|(Private )?DNS Zone Contributor|Monitoring Metrics Publisher|Key Vault .*|Storage .*)$/i;
