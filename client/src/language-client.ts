import type { LogOutputChannel } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { SETTINGS_SECTION } from "../../server/src/lsp/protocol.js";
import { DOCUMENT_SELECTOR } from "./documents.js";
import { linkToRenderedPage } from "./rule-pages.js";
import { readSettings } from "./settings.js";

export function createLanguageClient(program: string, outputChannel: LogOutputChannel): LanguageClient {
  const server = {
    // The editor's own runtime runs the server, so users need no Node.
    command: process.execPath,
    args: [program, "lsp", "--stdio"],
    options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } },
  };
  return new LanguageClient(SETTINGS_SECTION, "tfhelm", server, {
    documentSelector: DOCUMENT_SELECTOR,
    initializationOptions: readSettings,
    outputChannel,
    middleware: {
      handleDiagnostics(uri, diagnostics, next) {
        diagnostics.forEach(linkToRenderedPage);
        next(uri, diagnostics);
      },
    },
  });
}
