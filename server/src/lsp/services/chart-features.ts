import type {
  ClientCapabilities,
  Connection,
  DefinitionParams,
  InlayHint,
  InlayHintParams,
  Location,
  ServerCapabilities,
} from "vscode-languageserver";
import { definition } from "../../features/definition.js";
import { inlayHints } from "../../features/inlay-hints.js";
import { SourceFile, touches } from "../../text/source.js";
import type { Session } from "../session.js";
import { showDownloads } from "./chart-progress.js";
import { reportChartStatus } from "./chart-status.js";
import { COMPLETION_OPTIONS, completionAt } from "./completion.js";
import { focusOn } from "./focus.js";
import { linkedToUpgrade } from "./upgrade.js";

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
    (params) =>
      failures
        .answer("Inlay hints", () => hintsIn(session, params))
        ?.map((hint) => linkedToUpgrade(hint, params.textDocument.uri, capabilities)) ?? [],
  );
  if (capabilities?.workspace?.inlayHint?.refreshSupport) {
    engine.charts.onChange(() => {
      connection.languages.inlayHint.refresh().catch((error: unknown) => failures.logBug("Sending", error));
    });
  }
  if (capabilities?.window?.workDoneProgress) showDownloads(connection, session);
  reportChartStatus(connection, session, capabilities);
}

async function definitionAt(session: Session, params: DefinitionParams): Promise<Location | undefined> {
  const found = session.failures.answer("Going to a definition", () => {
    const focus = focusOn(session, params.textDocument.uri);
    return (
      focus && definition(focus.modules(), { file: focus.file, offset: focus.view.offsetAt(params.position) })
    );
  });
  if (!found) return undefined;
  const { chart, file, range } = found;
  const path = await session.engine.charts.pathOfFile(chart, file);
  const [view] = session.documents.viewsOf(new SourceFile(path, chart.files.get(file)?.text() ?? ""));
  return { uri: view.uri, range: view.rangeOf(range) };
}

function hintsIn(session: Session, { textDocument, range }: InlayHintParams): InlayHint[] {
  const focus = focusOn(session, textDocument.uri);
  if (!focus) return [];
  const { view, file } = focus;
  const asked = { start: view.offsetAt(range.start), end: view.offsetAt(range.end) };
  return inlayHints(focus.modules(), file)
    .filter(({ offset }) => touches(asked, offset))
    .map(({ offset, label }) => ({
      position: view.rangeOf({ start: offset, end: offset }).end,
      label,
      paddingLeft: true,
    }));
}
