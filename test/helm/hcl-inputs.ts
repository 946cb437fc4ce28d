import { readInputs } from "../../server/src/helm/inputs.js";
import type { ProviderMajor } from "../../server/src/helm/set/entry.js";
import { mergeValues } from "../../server/src/helm/values/merge.js";
import type { ValuesNode } from "../../server/src/helm/values/node.js";
import { textOf, type Span } from "../../server/src/text/source.js";
import { instanceWith, only } from "../terraform/workspace-fixture.js";

const VARIABLES = `
variable "x" {}
variable "y" {}
variable "on" { type = bool }
variable "secret" {
  default   = "hunter,two"
  sensitive = true
}
`;

/** Merges the inputs of a release with these arguments. `var.x`, `var.y` and `var.on` are unknown. */
export function releaseWith(body: string, provider: ProviderMajor = 3, files: Record<string, string> = {}) {
  const main = `resource "helm_release" "r" {\n${body}\n}\n`;
  const instance = instanceWith({ "main.tf": main, "variables.tf": VARIABLES, ...files });
  const inputs = readInputs(only(instance.resources("resource", "helm_release")));
  const merged = mergeValues({ ...inputs, provider });
  return { ...inputs, ...merged, inOrder: inputs.entries.map((entry) => merged.outcomes.get(entry)) };
}

/** The document of a heredoc, followed by its alternatives. */
export function heredocDocuments(yaml: string) {
  return releaseWith(`values = [<<EOT\n${yaml}\nEOT\n]`).documents;
}

export function heredoc(yaml: string) {
  return only(heredocDocuments(yaml).filter((document) => document.certain));
}

/** Plain data, with `?` for what is unknown and `...` in each open map or list. */
export function shape(node: ValuesNode | undefined): unknown {
  if (!node) return undefined;
  if (node.kind === "unknown") return "?";
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return [...node.items.map(shape), ...(node.open ? ["..."] : [])];
  const members = Array.from(node.members, ([name, member]) => [name, shape(member.node)]);
  return Object.fromEntries(node.open ? [...members, ["...", "..."]] : members);
}

export const OPEN = { "...": "..." };

export function sourceOf(placed: { readonly span: Span | undefined } | undefined): string | undefined {
  return placed?.span && textOf(placed.span);
}
