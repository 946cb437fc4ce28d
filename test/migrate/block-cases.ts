const inBlock = (header: string) => (body: string) => `${header} {${body.replace(/\n(?=.)/g, "\n  ")}\n}\n`;
const release = inBlock('resource "helm_release" "app"');
const provider = inBlock('provider "helm"');

/** A title, code for provider 2, and the same for provider 3. Both are as `terraform fmt` leaves them. */
export const BLOCK_CASES: readonly (readonly [string, string, string])[] = [
  [
    "each kind gathers at its first block, with its comments",
    release(`
name = "app"

# About a.
set {
  name  = "a" # inside
  value = 1
} # after a

# set {
#   name = "off"
# }

set {
  name  = "b"
  value = 2
  type  = "string"
}

# The secret.
set_sensitive {
  name  = "s"
  value = var.s
}

/* About c. */
set {
  name  = "c"
  value = 3
}

postrender {
  binary_path = "cat"
}`),
    release(`
name = "app"

set = [
  # About a.
  {
    name  = "a" # inside
    value = 1
  }, # after a
  # set {
  #   name = "off"
  # }

  {
    name  = "b"
    value = 2
    type  = "string"
  },
  /* About c. */
  {
    name  = "c"
    value = 3
  },
]

# The secret.
set_sensitive = [
  {
    name  = "s"
    value = var.s
  },
]

postrender = {
  binary_path = "cat"
}`),
  ],
  [
    "dynamic blocks join the static entries in order",
    release(`
set {
  name  = "a"
  value = 1
}
dynamic "set" {
  # From the caller.
  for_each = var.settings
  content {
    name  = "x.\${set.key}"
    value = set.value
  }
}
dynamic "set" {
  for_each = var.list
  iterator = item
  content {
    name  = item.value.name
    value = item["value"]["value"]
  }
}
dynamic "set" {
  for_each = var.on ? [1] : []
  content {
    name  = "on"
    value = true
  }
}`),
    release(`
set = concat(
  [
    {
      name  = "a"
      value = 1
    },
  ],
  # From the caller.
  [
    for key, value in var.settings : {
      name  = "x.\${key}"
      value = value
    }
  ],
  [
    for item in var.list : {
      name  = item.name
      value = item["value"]
    }
  ],
  var.on ? [
    {
      name  = "on"
      value = true
    },
  ] : [],
)`),
  ],
  [
    "loop names avoid those of loops inside, and a loop that hides the iterator keeps it",
    release(`
dynamic "set_list" {
  for_each = toset(var.names)
  content {
    name  = format("%s%v", set_list.key, set_list)
    value = concat([for key, value in var.m : "\${set_list.value}\${value}"], [for set_list in var.l : set_list.value])
  }
}`),
    release(`
set_list = [
  for key_2, value_2 in toset(var.names) : {
    name  = format("%s%v", key_2, { key = key_2, value = value_2 })
    value = concat([for key, value in var.m : "\${value_2}\${value}"], [for set_list in var.l : set_list.value])
  }
]`),
  ],
  [
    "collections that span lines, have a condition or start with a bracket",
    release(`
dynamic "set" {
  for_each = merge(
    var.a, # first
    var.b,
  )
  iterator = each
  content {
    name  = each.key
    value = each.value
  }
}
dynamic "set_list" {
  for_each = var.m == null ? {} : var.m
  content {
    name  = set_list.key
    value = ["a"]
  }
}
dynamic "set_sensitive" {
  for_each = (var.secrets)
  content {
    name  = set_sensitive.value.name
    value = "a"
  }
}`),
    release(`
set = [
  for key, value in merge(
    var.a, # first
    var.b,
  ) :
  {
    name  = key
    value = value
  }
]
set_list = [
  for key, _ in var.m == null ? {} : var.m :
  {
    name  = key
    value = ["a"]
  }
]
set_sensitive = [
  for entry in(var.secrets) : {
    name  = entry.name
    value = "a"
  }
]`),
  ],
  [
    "a conditional single block becomes an object or null",
    release(`
dynamic "postrender" {
  for_each = var.post == null ? [] : [var.post]
  content {
    binary_path = postrender.value.path
  }
}`),
    release(`
postrender = var.post == null ? null : {
  binary_path = var.post.path
}`),
  ],
  [
    "heredocs keep their values",
    'data "helm_template" "a" {\n  set {\n    name  = <<EOT\n { a\nEOT\n    value = <<-EOT\n      x: [\n\n        y\n    EOT\n  }\n}\n',
    'data "helm_template" "a" {\n  set = [\n    {\n      name  = <<EOT\n { a\nEOT\n      value = <<-EOT\n        x: [\n\n          y\n      EOT\n    },\n  ]\n}\n',
  ],
  [
    "a half-migrated release is merged",
    release(`
set = [{
  name  = "a"
  value = 1
  }, { # two
  name  = "b"
  value = 2
}]
set {
  name  = "c"
  value = 3
}
set_list = var.lists
set_list {
  name  = "l"
  value = []
}`),
    release(`
set = [
  {
    name  = "a"
    value = 1
  },
  { # two
    name  = "b"
    value = 2
  },
  {
    name  = "c"
    value = 3
  },
]
set_list = concat(
  var.lists,
  [
    {
      name  = "l"
      value = []
    },
  ],
)`),
  ],
  [
    "the provider block",
    provider(`
alias = "east"
kubernetes {
  host = var.host
  exec {
    command = "aws"
  }
}
experiments { manifest = true }
registry {
  url = "oci://a"
}
registry {
  url = "oci://b"
}`),
    provider(`
alias = "east"
kubernetes = {
  host = var.host
  exec = {
    command = "aws"
  }
}
experiments = { manifest = true }
registries = [
  {
    url = "oci://a"
  },
  {
    url = "oci://b"
  },
]`),
  ],
  [
    "nested dynamic blocks",
    provider(`
dynamic "kubernetes" {
  for_each = var.clusters
  content {
    host = kubernetes.value.host
    dynamic "exec" {
      for_each = kubernetes.value.logins
      content {
        command = exec.value.command
        args    = [kubernetes.value.name]
      }
    }
  }
}`),
    provider(`
kubernetes = one([
  for entry in var.clusters : {
    host = entry.host
    exec = one([
      for entry_2 in entry.logins : {
        command = entry_2.command
        args    = [entry.name]
      }
    ])
  }
])`),
  ],
];
