import path from "node:path";
import {
  type ClientCapabilities,
  type Connection,
  DidChangeWatchedFilesNotification,
  type InitializeResult,
  TextDocuments,
  TextDocumentSyncKind,
} from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { EngineOptions } from "../engine/engine.js";
import type { Host } from "../host/host.js";
import { connectOnStdio } from "./lifecycle.js";
import { CHART_CAPABILITIES, serveChartFeatures } from "./services/chart-features.js";
import { CODE_ACTION_KINDS, codeActions } from "./services/code-actions.js";
import { serveEnvironments } from "./services/environments.js";
import { serveExplain } from "./services/explain.js";
import { resolveFixAll } from "./services/fix-all.js";
import { hoverAt } from "./services/hover.js";
import { serveMigration } from "./services/migration.js";
import { resolveMove } from "./services/refactorings.js";
import { serveUpgrade } from "./services/upgrade.js";
import { serveValuesPreview, showsValues } from "./services/values-preview.js";
import { Session } from "./session.js";

const INITIALIZE_RESULT: InitializeResult = {
  serverInfo: { name: "tfhelm" },
  capabilities: {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS, resolveProvider: true },
    hoverProvider: true,
    ...CHART_CAPABILITIES,
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  },
};

/** Serves one client on standard input and output, and ends the process when that client goes. */
export function startServer(host: Host, launch: EngineOptions): void {
  const connection = connectOnStdio();
  connection.onInitialize((params) => {
    // The server runs as a CommonJS bundle in dist/, and the pages ship beside that folder.
    const session = new Session(
      connection,
      host,
      params,
      path.join(__dirname, "..", "docs", "rules"),
      launch,
    );
    followDocuments(connection, session);
    followWorkspace(connection, session, params.capabilities);
    answerRequests(connection, session);
    serveMigration(connection, session);
    serveChartFeatures(connection, session, params.capabilities);
    serveEnvironments(connection, session);
    serveExplain(connection, session);
    serveUpgrade(connection, session);
    if (!showsValues(params.capabilities)) return INITIALIZE_RESULT;
    serveValuesPreview(connection, session);
    return {
      ...INITIALIZE_RESULT,
      capabilities: { ...INITIALIZE_RESULT.capabilities, codeLensProvider: {} },
    };
  });
  connection.listen();
}

function followDocuments(connection: Connection, session: Session): void {
  const documents = new TextDocuments(TextDocument);
  // The library reports an opening as a change too.
  const opened = new WeakSet<TextDocument>();
  documents.onDidChangeContent(({ document }) => {
    const isNew = !opened.has(document);
    opened.add(document);
    session.failures.answer("Reading a document", () =>
      isNew ? session.opened(document) : session.edited(document),
    );
  });
  documents.onDidSave(({ document }) => session.saved(document.uri));
  documents.onDidClose(({ document }) => session.closed(document.uri));
  documents.listen(connection);
}

function followWorkspace(connection: Connection, session: Session, capabilities?: ClientCapabilities): void {
  connection.onDidChangeConfiguration(({ settings }) => session.settingsChanged(settings));
  connection.onDidChangeWatchedFiles(({ changes }) => session.filesChanged(changes.map(({ uri }) => uri)));
  connection.onInitialized(() => {
    if (capabilities?.workspace?.workspaceFolders) {
      connection.workspace.onDidChangeWorkspaceFolders((event) => session.foldersChanged(event));
    }
    if (!capabilities?.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    // `file()` and charts can read a file of any name.
    connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: "**/*" }] })
      .then(
        () => (session.isWatching = true),
        (error: unknown) => session.failures.logBug("Watching files", error),
      );
  });
  connection.onShutdown(() => session.end());
}

/** A request that fails gets an empty answer, since clients show an error to the user each time. */
function answerRequests(connection: Connection, session: Session): void {
  const { failures } = session;
  connection.onHover((params) => failures.answer("Hover", () => hoverAt(session, params)));
  connection.onCodeAction(
    (params) => failures.answer("Listing code actions", () => codeActions(session, params)) ?? [],
  );
  connection.onCodeActionResolve(
    (action) =>
      failures.answer(
        "Resolving a code action",
        () => resolveMove(session, action) ?? resolveFixAll(session, action),
      ) ?? action,
  );
}
