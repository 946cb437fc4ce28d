import { commands, type ExtensionContext, type TextDocument, workspace } from "vscode";
import { isTerraformCode } from "./documents.js";
import { registerEnvironments } from "./environments.js";
import { registerExplain } from "./explain.js";
import { registerFallbackLanguage } from "./fallback-language.js";
import { registerMigration } from "./migration.js";
import { registerRulePages } from "./rule-pages.js";
import { LanguageServer } from "./server.js";
import { onDidChangeSettings } from "./settings.js";
import { registerStatus } from "./status.js";
import { registerUpgrade } from "./upgrade.js";
import { registerValuesPreview } from "./values-preview.js";

let server: LanguageServer | undefined;

export function activate(context: ExtensionContext): void {
  const languageServer = new LanguageServer(context);
  server = languageServer;
  const startIfNeeded = (document: TextDocument) => {
    if (isTerraformCode(document)) void languageServer.start();
  };
  context.subscriptions.push(
    registerFallbackLanguage(),
    registerRulePages(context),
    registerValuesPreview(languageServer),
    registerMigration(languageServer),
    registerEnvironments(languageServer),
    registerUpgrade(languageServer),
    registerExplain(languageServer),
    registerStatus(languageServer),
    commands.registerCommand("tfhelm.restartServer", () => languageServer.restart()),
    onDidChangeSettings(() => void languageServer.sendSettings()),
    workspace.onDidOpenTextDocument(startIfNeeded),
  );
  workspace.textDocuments.forEach(startIfNeeded);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
