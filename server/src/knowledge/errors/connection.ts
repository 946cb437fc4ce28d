import { CHECK_CODE, type Signature } from "./signature.js";

const READY = "kubectl get --raw /readyz";
const NOT_CONFIGURED = ["provider-not-configured", "provider-alias-missing", "provider-key-unknown"];

/** The provider cannot talk to the cluster, or the cluster to a webhook. */
export const CONNECTION_ERRORS: readonly Signature[] = [
  {
    id: "webhook-unreachable",
    title: "An admission webhook does not answer",
    match: [/failed calling webhook "(?<webhook>[^"]{1,200})"/, /failed calling webhook/],
    anyResource: true,
    cause:
      "The API server must ask {{webhook|a webhook}} about the object, and cannot reach it. The webhook's pods are not ready yet or are gone, its certificate is stale, or a firewall blocks the control plane.",
    fix: "Put the release that installs the webhook in `depends_on`, with `wait = true`. Open the webhook's container port to the control plane: a firewall rule for 8443 (ingress-nginx) on private GKE, a security group rule for 9443 (load balancer controller) on EKS. Delete a webhook configuration whose release is gone.",
    confirm: "kubectl get validatingwebhookconfigurations,mutatingwebhookconfigurations",
    rules: ["eks-controller-not-awaited", "gke-webhook-firewall"],
  },
  {
    id: "provider-not-configured",
    title: "The helm provider has no connection settings",
    match: [/no configuration has been provided|"?http:\/\/localhost(?::80|:8080)?\/(?:version|api)/],
    anyResource: true,
    cause:
      "The provider has no connection settings, or they are not known yet because this run creates or replaces the cluster. It does not use the kubernetes provider's settings, KUBECONFIG or ~/.kube/config by itself.",
    fix: 'Give `provider "helm"` its own `kubernetes` settings: `host`, `cluster_ca_certificate` and credentials, or `config_path`; or set KUBE_CONFIG_PATH. If they come from a cluster in this state, apply the cluster first, or keep it in a separate state.',
    confirm: "printenv KUBE_CONFIG_PATH",
    rules: NOT_CONFIGURED,
  },
  {
    id: "exec-api-version",
    title: "The exec plugin's API version is not supported",
    match: [
      /exec plugin: invalid apiVersion|exec plugin is configured to use API version|no kind "ExecCredential" is registered/,
    ],
    anyResource: true,
    cause:
      "The provider's `exec` settings, or the kubeconfig, ask for a credential API version that the client or the plugin does not speak. Helm provider 2.6 and later have no v1alpha1.",
    fix: 'Set `api_version = "client.authentication.k8s.io/v1beta1"`. If the plugin still answers with v1alpha1, upgrade it (the AWS CLI, for EKS) and write the kubeconfig again.',
    confirm: "grep -rn v1alpha1 --include *.tf .",
    rules: ["provider-exec-api-version"],
  },
  {
    id: "exec-missing",
    title: "The credential plugin is not installed",
    match: [
      /exec: executable (?<program>\S{1,200}) not found/,
      /exec: "(?<program>[^"]{1,200})": executable file not found/,
    ],
    anyResource: true,
    cause:
      "The provider's `exec` settings run {{program}} to get a token, and it is not on the PATH where Terraform runs.",
    fix: "Install {{program}} on that machine or runner, or pass a `token` instead.",
    confirm: "command -v {{program}}",
    rules: [],
  },
  {
    id: "exec-failed",
    title: "The credential plugin failed",
    match: [/exec: executable (?<program>\S{1,200}) failed/, /getting credentials: /],
    anyResource: true,
    cause:
      "The provider's `exec` settings run {{program|a program}} to get a token, and it failed: mostly it is not logged in, or has the wrong profile or arguments.",
    fix: "Run the same command with its `args` and `env` where Terraform runs, and give it valid cloud credentials.",
    confirm: READY,
    rules: [],
  },
  {
    id: "credentials-refused",
    title: "The cluster refuses the provider's credentials",
    match: [
      /has asked for the client to provide credentials|You must be logged in to the server|(?:^|: )Unauthorized\b/,
    ],
    anyResource: true,
    cause:
      "The cluster does not accept the provider's credentials. Most often the token has expired: one from `aws_eks_cluster_auth` lasts 15 minutes, and a saved plan keeps the old one. Otherwise the identity has no access to this cluster.",
    fix: "Replace `token` with `exec`, which gets a fresh token each time (`aws eks get-token`, kubelogin, gke-gcloud-auth-plugin), or plan again just before applying. On EKS, give the IAM role an access entry or an aws-auth mapping.",
    confirm: "kubectl auth whoami",
    rules: ["eks-token-expires"],
  },
  {
    id: "certificate-not-decoded",
    title: "A certificate is not PEM text",
    match: [/unable to parse bytes as PEM block|failed to find any PEM data|is not a valid PEM encoded/],
    anyResource: true,
    cause:
      "The provider's `cluster_ca_certificate`, or its client certificate, is not PEM text. Clusters give these in base64.",
    fix: "Decode it once: `cluster_ca_certificate = base64decode(...)`, and likewise `client_certificate` and `client_key`.",
    confirm: CHECK_CODE,
    rules: ["provider-certificate-encoded"],
  },
  {
    id: "certificate-untrusted",
    title: "The cluster's certificate is not trusted",
    match: [/x509: certificate/],
    anyResource: true,
    cause:
      "The API server's certificate does not fit the provider's settings: the CA is missing or belongs to another cluster, or `host` is not a name in it.",
    fix: "Take `host` and `cluster_ca_certificate = base64decode(...)` from the same cluster, or write the kubeconfig again.",
    confirm: READY,
    rules: ["provider-certificate-encoded", "provider-key-unknown"],
  },
  {
    id: "kubeconfig-missing",
    title: "The kubeconfig or its context does not exist",
    match: [
      /cluster unreachable: (?:stat|open) (?<path>[^:]{1,300}): no such file/,
      /context "[^"]{1,200}" does not exist/,
    ],
    cause:
      "The provider is told to use a kubeconfig file or context that does not exist where Terraform runs.",
    fix: "Correct `config_path`, `config_context` or KUBE_CONFIG_PATH, or set `host` and credentials in the provider.",
    confirm: "kubectl config get-contexts --kubeconfig {{path}}",
    rules: NOT_CONFIGURED,
  },
  {
    id: "cluster-unreachable",
    title: "The cluster cannot be reached",
    match: [
      /(?:cluster unreachable: |^)(?:Get|Post) "?(?<server>https?:\/\/[^\s/"]{1,200})\/(?:version|api)/,
      /Kubernetes cluster unreachable|(?:Get|Post|Put|Patch|Delete) "https:\/\/[^\s/"]{1,200}\/(?:version|apis?|openapi)\b/,
    ],
    cause:
      "The provider gets no answer from {{server|the API server}}. The endpoint is private or firewalled, the cluster is stopped or was replaced, or `host` is wrong. The release's `timeout` plays no part.",
    fix: "Check the provider's `host` and credentials, and the network from where Terraform runs: DNS, VPN, proxy and the cluster's authorized IP ranges. Keep the cluster and its releases in separate states, so that the endpoint is known at plan.",
    confirm: READY,
    rules: NOT_CONFIGURED,
  },
];
