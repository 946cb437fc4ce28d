import type { Signature } from "./signature.js";

const AKS_GROUP = ["aks-resource-group-annotation", "aks-resource-group-mismatch", "cloud-wrong-attribute"];
const AKS_ROLE = [
  "aks-role-principal",
  "aks-role-scope",
  "aks-role-insufficient",
  "aks-role-missing",
  "aks-subnet-role-missing",
  "aks-role-not-awaited",
];
const AKS_IP = ["aks-ip-sku", "aks-ip-dynamic", "aks-ip-region", "aks-internal-public-ip"];
const GKE_ADDRESS = ["gke-address-scope", "gke-address-region", "gke-address-type", "gke-address-tier"];
const EKS_ADDRESS = ["eks-eip-count", "eks-eip-internal"];

/** The rules that find why a Service never gets its address. */
export const NO_ADDRESS = [...AKS_GROUP, ...AKS_IP, ...GKE_ADDRESS, ...EKS_ADDRESS, ...AKS_ROLE];

/** What a cloud's controller writes in a Service's events, which people paste beside a timeout. */
export const CLOUD_ERRORS: readonly Signature[] = [
  {
    id: "aks-ip-not-found",
    title: "AKS cannot find the public IP",
    match: [
      /(?:cannot find public IP with IP address|user supplied IP Address) (?<ip>\S{1,50}) (?:was not found )?in resource group (?<group>[\w.()-]{0,90}[\w)])/,
      /PublicIP from annotation \S{0,60}azure-pip-name.{0,200}? doesn't exist/,
    ],
    cause:
      "The load balancer never gets ready: AKS looks for {{ip|the public IP}} in {{group|the node resource group}}, and it is in another resource group.",
    fix: "Set the Service annotation `service.beta.kubernetes.io/azure-load-balancer-resource-group` to the IP's group, and give the cluster's identity the Network Contributor role on that group.",
    confirm: "az network public-ip list --output table",
    rules: [...AKS_GROUP, "set-name-escaping", "aks-ip-dynamic"],
  },
  {
    id: "aks-role-missing",
    title: "The AKS identity has no role on the network resource",
    match: [
      /AuthorizationFailed.{0,1200}?'(?<action>Microsoft\.Network\/[\w/]{1,100})' (?:over|on the linked) scope(?:\(s\))? '(?<scope>\/subscriptions\/[^'/]{1,60}\/resource[Gg]roups\/[^'/]{1,90})/,
      /AuthorizationFailed/,
    ],
    cause:
      "The load balancer never gets ready: the cluster's identity may not perform {{action|the network action}} in {{scope|the resource group of the IP or subnet}}.",
    fix: "Add an `azurerm_role_assignment` of Network Contributor on that resource group for the control plane's identity (`identity[0].principal_id`, not the kubelet's), and put it in the release's `depends_on`. A grant can take up to an hour to apply.",
    confirm: "az role assignment list --scope {{scope}} --include-inherited --output table",
    rules: [...AKS_ROLE, ...AKS_GROUP],
  },
  {
    id: "aks-ip-sku",
    title: "The public IP's SKU differs from the load balancer's",
    match: [/PublicIPAndLBSkuDoNotMatch/],
    cause:
      "The public IP and the cluster's load balancer have different SKUs. Without `sku`, azurerm 2 and 3 create a Basic IP.",
    fix: 'Set `sku = "Standard"` and `allocation_method = "Static"` on the `azurerm_public_ip`. Replacing the IP changes its address.',
    confirm: "az network public-ip list --query [].[name,sku.name] --output table",
    rules: ["aks-ip-sku"],
  },
  {
    id: "gke-address",
    title: "GKE cannot use the address",
    match: [/requested ip "?(?<ip>[\w.:]{1,50})"? is neither static nor assigned/],
    cause:
      "{{ip}} is not a regional static address in the cluster's region. A Service cannot use a global address or another region's.",
    fix: "Reserve a regional `google_compute_address` in the cluster's region, and pass its `.address` as `loadBalancerIP`.",
    confirm: "gcloud compute addresses list --filter address={{ip}}",
    rules: [...GKE_ADDRESS, "cloud-wrong-attribute"],
  },
  {
    id: "gke-address-type",
    title: "The address is not of the load balancer's type",
    match: [
      /address "(?<name>[\w-]{1,63})" does not have the expected address type "(?<wanted>[A-Z]{1,20})"/,
    ],
    cause: "The load balancer takes an {{wanted}} address, and {{name}} is of the other type.",
    fix: 'Reserve a `google_compute_address` with `address_type = "{{wanted}}"`, or change the Service annotation `networking.gke.io/load-balancer-type`.',
    confirm: "gcloud compute addresses list --filter name={{name}}",
    rules: ["gke-address-type"],
  },
  {
    id: "eks-allocation-count",
    title: "The counts of Elastic IPs and subnets differ",
    match: [/(?:number|count) of EIP ?allocations/i],
    cause: "A Network Load Balancer needs exactly one Elastic IP allocation for each of its subnets.",
    fix: "List as many `eipalloc-` ids in `aws-load-balancer-eip-allocations` as there are subnets in `aws-load-balancer-subnets`. In `set`, escape the commas.",
    confirm: "kubectl describe services -n {{namespace}}",
    rules: ["eks-eip-count", "set-value-comma"],
  },
];
