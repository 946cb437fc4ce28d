/** A `versions.tf`. The constraint is source text, so that it can hold marks. */
export function versions(constraint: string) {
  return {
    "versions.tf": `terraform {
  required_providers {
    helm = { source = "hashicorp/helm", version = ${constraint} }
  }
}
`,
  };
}

export const ON_2 = versions('"~> 2.17"');
export const ON_3 = versions('"~> 3.0"');

export function locked(version: string) {
  return {
    ".terraform.lock.hcl": `provider "registry.terraform.io/hashicorp/helm" {\n  version = "${version}"\n}\n`,
  };
}

export function block(header: string, body: string): string {
  return `${header} {\n${body.replace(/^(?=.)/gm, "  ")}\n}\n`;
}

export const provider = (body: string) => block('provider "helm"', body);
export const release = (body = "") =>
  block('resource "helm_release" "app"', `name  = "app"\nchart = "app"${body && `\n\n${body}`}`);
export const call = (name: string, body = "") =>
  block(`module "${name}"`, `source = "./${name}"${body && `\n\n${body}`}`);

export const SET_BLOCK = 'set {\n  name  = "a"\n  value = "1"\n}';
export const SET_LIST = 'set = [{ name = "a", value = "1" }]';

/** Marks the first occurrence of some text as an expected range. */
export function marking(part: string, text: string): string {
  return text.replace(part, `«${part}»`);
}
