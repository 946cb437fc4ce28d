terraform {
  required_providers {
    helm = {
      source  = "hashicorp/helm"
      version = "~> 2.17"
    }
  }
}

variable "namespace" {}

variable "cluster" {
  type = object({ host = string, authority = string, token = string })
}

variable "registries" {
  default = []
}

provider "helm" {
  kubernetes {
    host                   = var.cluster.host
    cluster_ca_certificate = var.cluster.authority

    exec {
      api_version = "client.authentication.k8s.io/v1beta1"
      command     = "echo"
      args = [jsonencode({
        apiVersion = "client.authentication.k8s.io/v1beta1"
        kind       = "ExecCredential"
        status     = { token = var.cluster.token }
      })]
    }
  }

  experiments {
    manifest = false
  }

  dynamic "registry" {
    for_each = var.registries
    content {
      url      = registry.value.url
      username = registry.value.username
      password = registry.value.password
    }
  }
}

module "app" {
  source    = "./app"
  namespace = var.namespace
  chart     = "${path.module}/chart"
}

resource "helm_release" "dialects" {
  name      = "dialects"
  namespace = var.namespace
  chart     = "${path.module}/chart"
  version   = "9.9.9"
  wait      = false

  # The checksum makes the first one win.
  set {
    name  = "twice"
    value = "1"
  }
  set {
    name  = "twice"
    value = "2"
  }

  set {
    name  = "lost[0].name"
    value = "a"
  }
  set {
    name  = "lost[1].name"
    value = ""
  }
  set {
    name  = "lost[2].name"
    value = local.empty
  }

  set_list {
    name  = "written"
    value = ["a", "", "b"]
  }
  set_list {
    name  = "computed"
    value = split(",", "a,,b")
  }

  set {
    name  = "after"
    value = module.app.metadata[0].name
  }

  postrender {
    binary_path = "cat"
    args        = ["-"]
  }

  lifecycle {
    ignore_changes = [postrender[0].args]
  }
}

locals {
  empty = ""
}

data "helm_template" "rendered" {
  name  = "rendered"
  chart = "${path.module}/chart"

  set {
    name  = "a"
    value = "b"
  }
  set_list {
    name  = "list"
    value = ["c"]
  }
  set_sensitive {
    name  = "hidden"
    value = "d"
  }
}

output "seen" {
  value = [
    helm_release.dialects.metadata.0.name,
    one(helm_release.dialects.metadata).chart,
    data.helm_template.rendered.manifest,
  ]
}
