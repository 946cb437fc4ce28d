/** The names under which the charts' own instructions add their repositories. */
export const CUSTOMARY_ALIASES: ReadonlyMap<string, string> = new Map([
  ["argo", "https://argoproj.github.io/argo-helm"],
  ["autoscaler", "https://kubernetes.github.io/autoscaler"],
  ["bitnami", "https://charts.bitnami.com/bitnami"],
  ["datadog", "https://helm.datadoghq.com"],
  ["eks", "https://aws.github.io/eks-charts"],
  ["elastic", "https://helm.elastic.co"],
  ["external-dns", "https://kubernetes-sigs.github.io/external-dns"],
  ["external-secrets", "https://charts.external-secrets.io"],
  ["fluent", "https://fluent.github.io/helm-charts"],
  ["grafana", "https://grafana.github.io/helm-charts"],
  ["hashicorp", "https://helm.releases.hashicorp.com"],
  ["incubator", "https://charts.helm.sh/incubator"],
  ["ingress-nginx", "https://kubernetes.github.io/ingress-nginx"],
  ["jetstack", "https://charts.jetstack.io"],
  ["metrics-server", "https://kubernetes-sigs.github.io/metrics-server"],
  ["prometheus-community", "https://prometheus-community.github.io/helm-charts"],
  ["stable", "https://charts.helm.sh/stable"],
  ["stakater", "https://stakater.github.io/stakater-charts"],
  ["traefik", "https://traefik.github.io/charts"],
]);

/** Hosts that serve OCI only. Azure's registries, Harbor and Artifactory have served both kinds, so they are not here. */
const OCI_ONLY_HOST =
  /^(ghcr\.io|quay\.io|registry\.k8s\.io|public\.ecr\.aws|mcr\.microsoft\.com|registry\.gitlab\.com|(registry-1\.)?docker\.io|(\w+\.)?gcr\.io|[\w-]+-docker\.pkg\.dev|\d+\.dkr\.ecr\.[\w-]+\.amazonaws\.com)$/;

export function isOciOnlyHost(host: string): boolean {
  return OCI_ONLY_HOST.test(host);
}

/** Attributes that hold an OCI registry's address without a scheme, as `type.attribute`. From the providers' docs. */
export const REGISTRY_ATTRIBUTES: ReadonlySet<string> = new Set([
  "aws_ecr_repository.repository_url",
  "aws_ecrpublic_repository.repository_uri",
  "azurerm_container_registry.login_server",
]);

/** As git and Terraform's module sources spell a repository. `git+https://` is a Helm plugin's. */
export const GIT_ADDRESS = /^(git@|git::|git:\/\/|ssh:\/\/)/;

/** Web pages about charts, which serve no index or archive. A raw file, release asset or snapshot on GitHub can. */
export function isWebPage({ host, pathname, searchParams }: URL): boolean {
  if (host === "github.com" || host === "www.github.com")
    return !/^\/[^/]+\/[^/]+\/(raw|releases|archive|tarball)\//.test(pathname) && !searchParams.has("raw");
  return (
    host === "artifacthub.io" ||
    host === "hub.docker.com" ||
    (host === "gitlab.com" && /\/-\/(tree|blob)\/|\.git$/.test(pathname))
  );
}
