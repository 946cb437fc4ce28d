import type { ClientCapabilities, Connection, ServerCapabilities } from "vscode-languageserver";
import type { Session } from "../session.js";
import { showDownloads } from "./chart-progress.js";
import { reportChartStatus } from "./chart-status.js";
import { COMPLETION_OPTIONS, completionAt } from "./completion.js";
import { definitionAt } from "./definition.js";
import { hintsIn } from "./inlay-hints.js";

export const CHART_CAPABILITIES: ServerCapabilities = {
  completionProvider: COMPLETION_OPTIONS,
  definitionProvider: true,
  inlayHintProvider: true,
};

/** What the editor shows of charts: completion, definitions, newer versions, downloads and status. */
export function serveChartFeatures(
  connection: Connection,
  session: Session,
  capabilities: ClientCapabilities | undefined,
): void {
  const { failures, engine } = session;
  connection.onCompletion((params, token) => completionAt(session, capabilities, params, token));
  connection.onDefinition((params) =>
    definitionAt(session, params).catch((error: unknown) => {
      failures.logBug("Opening a chart", error);
      return undefined;
    }),
  );
  connection.languages.inlayHint.on(
    (params) => failures.answer("Inlay hints", () => hintsIn(session, capabilities, params)) ?? [],
  );
  if (capabilities?.workspace?.inlayHint?.refreshSupport) {
    engine.charts.onChange(() => {
      connection.languages.inlayHint.refresh().catch((error: unknown) => failures.logBug("Sending", error));
    });
  }
  if (capabilities?.window?.workDoneProgress) showDownloads(connection, session);
  reportChartStatus(connection, session, capabilities);
}
