import { Disposable, extensions, languages, type TextDocument, workspace } from "vscode";
import { findTerraformExtension } from "./terraform-extension.js";

const FALLBACK_LANGUAGE = "tfhelm-hcl";

/**
 * Colours Terraform files that no other extension knows. The language claims no file extension in
 * package.json, because such a claim can take the files from an extension that does much more.
 */
export function registerFallbackLanguage(): Disposable {
  // A change of language opens the document anew, and whoever switches back to plain text means it.
  const assigned = new WeakSet<TextDocument>();
  const assign = (document: TextDocument) => {
    if (document.languageId !== "plaintext" || assigned.has(document)) return;
    if (!/\.(tf|tofu|tfvars)$/.test(document.uri.path)) return;
    assigned.add(document);
    void languages.setTextDocumentLanguage(document, FALLBACK_LANGUAGE);
  };
  workspace.textDocuments.forEach(assign);
  return Disposable.from(workspace.onDidOpenTextDocument(assign), extensions.onDidChange(handOver));
}

// Such an extension can arrive while files are open: it is installed, or trust in the workspace enables it.
function handOver(): void {
  const owner = findTerraformExtension();
  if (!owner) return;
  for (const document of workspace.textDocuments) {
    if (document.languageId !== FALLBACK_LANGUAGE) continue;
    const language = document.uri.path.endsWith(".tfvars") ? `${owner.language}-vars` : owner.language;
    void languages.setTextDocumentLanguage(document, language);
  }
}
