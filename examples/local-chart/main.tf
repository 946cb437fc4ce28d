variable "in_pipeline" {
  description = "Whether a CI pipeline runs Terraform."
  type        = bool
}

# The pipeline's plan job has /pipeline/charts, and its apply job does not. Keep only the relative path.
resource "helm_release" "gateway" {
  name             = "gateway"
  chart            = var.in_pipeline ? "/pipeline/charts/gateway" : "${path.module}/chart"
  namespace        = "gateway"
  create_namespace = true
}
