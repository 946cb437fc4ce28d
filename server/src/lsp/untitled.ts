import path from "node:path";
import type { TextDocument } from "vscode-languageserver-textdocument";
import type { Finding } from "../engine/finding.js";
import { isAtOrUnder } from "../host/paths.js";

/** Never on disk: each untitled document is a module of its own below it. */
const FOLDER = path.resolve("/tfhelm-untitled");
const LANGUAGES = ["terraform", "opentofu", "hcl"];
/** These report what is absent, which may well be there wherever the text is saved. */
const NEEDS_NEIGHBOURS = [
  "file-not-found",
  "local-chart-missing",
  "provider-alias-missing",
  "provider-not-configured",
];

/** Where the engine keeps Terraform code that has no file yet. */
export function pathOfUntitled({ uri, languageId }: TextDocument): string | undefined {
  const isCode = uri.startsWith("untitled:") && LANGUAGES.includes(languageId);
  return isCode ? path.join(FOLDER, encodeURIComponent(uri), "main.tf") : undefined;
}

export function holdsOnlyWhileUntitled({ rule, at }: Finding): boolean {
  return NEEDS_NEIGHBOURS.includes(rule) && isAtOrUnder(at.file.path, [FOLDER]);
}
