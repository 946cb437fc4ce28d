/** ingress-nginx, installed with the token of a data source that `identity` declares. */
export function roleExample(identity: string, token: string): string {
  return `${identity}

provider "helm" {
  kubernetes = {
    host  = "https://gke.example.com"
    token = ${token}.access_token
  }
}

resource "helm_release" "ingress" {
  name       = "ingress"
  repository = "https://kubernetes.github.io/ingress-nginx"
  chart      = "ingress-nginx"
  version    = "4.15.1"
}
`;
}
