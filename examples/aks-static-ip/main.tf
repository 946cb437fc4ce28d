# Two mistakes that `terraform plan` accepts. Each has a quick fix.
resource "helm_release" "ingress" {
  name             = "ingress-nginx"
  repository       = "https://kubernetes.github.io/ingress-nginx"
  chart            = "ingress-nginx"
  version          = "4.15.1"
  namespace        = "ingress"
  create_namespace = true

  values = [<<-YAML
    controller:
      replicaCount: 2
      service:
        externalTrafficPolicy: Local # keeps the visitor's address
  YAML
  ]

  set = [
    {
      name  = "controller.service.loadBalancerIP"
      value = azurerm_public_ip.ingress.ip_address
    },
    {
      name  = "controller.service.annotations.service.beta.kubernetes.io/azure-dns-label-name"
      value = "storefront"
    },
  ]

  depends_on = [azurerm_role_assignment.network]
}
