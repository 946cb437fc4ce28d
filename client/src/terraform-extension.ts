import { extensions } from "vscode";

const TERRAFORM_EXTENSIONS = [
  { id: "hashicorp.terraform", language: "terraform" },
  { id: "opentofu.vscode-opentofu", language: "opentofu" },
];

/** HashiCorp's or OpenTofu's extension, if one is enabled. It then owns the language and its syntax errors. */
export function findTerraformExtension(): { readonly language: string } | undefined {
  return TERRAFORM_EXTENSIONS.find(({ id }) => extensions.getExtension(id));
}
