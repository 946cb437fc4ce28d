import type { TextDocument } from "vscode";

const TERRAFORM_LANGUAGES = ["terraform", "opentofu"];

/** The documents that the server sees. Values, templates and settings count even before they are saved. */
export const DOCUMENT_SELECTOR = [
  ...TERRAFORM_LANGUAGES.map((language) => ({ scheme: "untitled", language })),
  ...TERRAFORM_LANGUAGES.flatMap((language) => [{ language }, { language: `${language}-vars` }]),
  { pattern: "**/*.{tf,tofu,tfvars}" },
  { pattern: "**/*.{tf,tofu,tfvars}.json" },
  { pattern: "**/*.{yaml,yml,tftpl,tpl,tmpl}" },
  { pattern: "**/.tfhelm.yaml" },
].map((filter) => ({ scheme: "file", ...filter }));

/** Whether the document is a reason to start the server. */
export function isTerraformCode({ uri, languageId }: Pick<TextDocument, "uri" | "languageId">): boolean {
  if (uri.scheme === "untitled") return TERRAFORM_LANGUAGES.includes(languageId);
  if (uri.scheme !== "file") return false;
  return TERRAFORM_LANGUAGES.includes(languageId) || /\.(tf|tofu)(\.json)?$/.test(uri.path);
}
