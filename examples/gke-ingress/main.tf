resource "google_compute_address" "ingress" {
  name   = "${var.cluster_name}-ingress"
  region = var.region
}

# No chart version: the quick fix takes the deployed one from the sample state.
resource "helm_release" "ingress" {
  name             = "ingress-nginx"
  repository       = "https://kubernetes.github.io/ingress-nginx"
  chart            = "ingress-nginx"
  namespace        = "ingress"
  create_namespace = true

  set {
    name  = "controller.service.loadBalancerIP"
    value = google_compute_address.ingress.address
  }

  set {
    name  = "controller.nodeSelector.cloud.google.com/gke-nodepool"
    value = "edge"
  }
}
