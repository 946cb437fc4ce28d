variable "namespace" {}
variable "chart" {}

variable "on" {
  default = true
}

variable "settings" {
  default = [{ name = "typed", value = "7", type = "string" }, { name = "plain", value = 7 }]
}

resource "helm_release" "this" {
  count     = 1
  name      = "forms"
  namespace = var.namespace
  chart     = var.chart
  wait      = false
  values    = [yamlencode({ kept = true })]

  set {
    name  = "text"
    value = <<-EOT
      one
        two
    EOT
  }

  dynamic "set" {
    for_each = { a = 1, b = false }
    content {
      name  = "map.${set.key}"
      value = set.value
    }
  }

  dynamic "set" {
    for_each = ["x", "y"]
    content {
      name  = "list[${set.key}]"
      value = set.value
    }
  }

  dynamic "set" {
    for_each = toset(["p", "q"])
    iterator = member
    content {
      name  = "set.${member.key}"
      value = member.value
    }
  }

  dynamic "set" {
    for_each = var.settings
    content {
      name  = set.value.name
      value = set.value.value
      type  = try(set.value.type, null)
    }
  }

  dynamic "set" {
    for_each = var.on ? [1] : []
    content {
      name  = "on"
      value = true
    }
  }

  dynamic "set" {
    for_each = var.on ? [] : [1]
    content {
      name  = "off"
      value = 1
    }
  }

  dynamic "set_list" {
    for_each = var.on ? { hosts = ["a", "b"] } : {}
    content {
      name  = set_list.key
      value = [for value in set_list.value : "${value}.${set_list.key}"]
    }
  }

  # Only lists are joined here, so Terraform unifies their types.
  dynamic "set_sensitive" {
    for_each = var.on ? [1] : []
    content {
      name  = "hidden.number"
      value = 1
    }
  }

  dynamic "set_sensitive" {
    for_each = var.on ? [var.chart] : []
    content {
      name  = "hidden.flag"
      value = set_sensitive.value != ""
      type  = "string"
    }
  }

  dynamic "postrender" {
    for_each = var.on ? ["cat"] : []
    content {
      binary_path = postrender.value
    }
  }
}

output "metadata" {
  value = helm_release.this[0].metadata
}
