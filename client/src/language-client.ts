import type { LogOutputChannel } from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { SETTINGS_SECTION } from "../../server/src/lsp/protocol/common.js";
import {
  type DocumentStatus,
  STATUS_CAPABILITY,
  STATUS_NOTIFICATION,
} from "../../server/src/lsp/protocol/status.js";
import { UPGRADE_CAPABILITY } from "../../server/src/lsp/protocol/upgrade.js";
import {
  VALUES_CHANGED_NOTIFICATION,
  VALUES_PREVIEW_CAPABILITY,
} from "../../server/src/lsp/protocol/values.js";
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
  const client = new LanguageClient(SETTINGS_SECTION, "tfhelm", server, {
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
  announce(client, UPGRADE_CAPABILITY);
  return client;
}

/** Tells the server that this client shows values, and calls back when the previews may be out of date. */
export function followValues(client: LanguageClient, onChange: () => void): void {
  announce(client, VALUES_PREVIEW_CAPABILITY);
  client.onNotification(VALUES_CHANGED_NOTIFICATION, onChange);
  // A server that has restarted does not know that previews are open.
  client.onDidChangeState(({ newState }) => {
    if (newState === State.Running) onChange();
  });
}

export function followStatus(client: LanguageClient, onChange: (statuses: DocumentStatus[]) => void): void {
  announce(client, STATUS_CAPABILITY);
  client.onNotification(STATUS_NOTIFICATION, ({ statuses }: { statuses: DocumentStatus[] }) =>
    onChange(statuses),
  );
  client.onDidChangeState(({ newState }) => {
    if (newState === State.Stopped) onChange([]);
  });
}

function announce(client: LanguageClient, capability: string): void {
  client.registerFeature({
    fillClientCapabilities(capabilities) {
      capabilities.experimental = Object.assign({ [capability]: true }, capabilities.experimental);
    },
    initialize() {},
    getState: () => ({ kind: "static" }),
    clear() {},
  });
}
