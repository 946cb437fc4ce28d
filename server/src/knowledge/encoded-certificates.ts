/** Attributes that hold a PEM text in base64, by the type of the resource or data source. From the providers' docs. */
export const ENCODED_ATTRIBUTES: ReadonlyMap<string, RegExp> = new Map([
  ["aws_eks_cluster", /^certificate_authority\.0\.data$/],
  [
    "azurerm_kubernetes_cluster",
    /^kube(_admin)?_config\.0\.(cluster_ca_certificate|client_(certificate|key))$/,
  ],
  ["digitalocean_kubernetes_cluster", /^kube_config\.0\.(cluster_ca_certificate|client_(certificate|key))$/],
  ["google_container_cluster", /^master_auth\.0\.(cluster_ca_certificate|client_(certificate|key))$/],
]);

/** These clusters leave the client's certificate and key empty where they give out tokens, as they normally do. */
export const WITHOUT_CLIENT_CERTIFICATE = ["digitalocean_kubernetes_cluster", "google_container_cluster"];

/** Outputs of published modules that pass such an attribute on as it is. */
export const ENCODED_OUTPUTS: readonly { readonly source: RegExp; readonly output: RegExp }[] = [
  { source: /(^|\/)terraform-aws-modules\/eks\/aws$/, output: /^cluster_certificate_authority_data$/ },
  {
    source: /(^|\/)terraform-google-modules\/kubernetes-engine\/google(\/\/.*)?$/,
    output: /^ca_certificate$/,
  },
  {
    source: /(^|\/)Azure\/aks\/azurerm$/i,
    output: /^(admin_)?(cluster_ca_certificate|client_(certificate|key))$/,
  },
];

/** The keys of a kubeconfig file that hold one, at the end of a traversal. */
export const ENCODED_KUBECONFIG_KEY = /(certificate-authority|client-certificate|client-key)-data(?=("\])?$)/;

/** "-----BEGIN" in base64, as far as the text after it makes no difference. */
export const ENCODED_PEM_START = "LS0tLS1CRUdJT";
