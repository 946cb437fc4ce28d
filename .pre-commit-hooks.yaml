# A release takes in files of any name and folder, so the hook checks whole modules rather than the staged files.
- id: tfhelm
  name: tfhelm
  description: Finds mistakes in Terraform helm_release code.
  language: node
  entry: tfhelm check
  pass_filenames: false
  files: \.(tf|tofu|tfvars|json|ya?ml|tftpl|tpl|tmpl|hcl)$
