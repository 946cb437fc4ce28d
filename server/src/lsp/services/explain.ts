import path from "node:path";
import type { Connection } from "vscode-languageserver";
import { UserError } from "../../engine/user-error.js";
import { explainOutput, type Explanation, targetOf } from "../../features/explain/explain.js";
import { surroundingsOf } from "../../features/explain/locate.js";
import { explanationLines } from "../../features/explain/text.js";
import { isInside, relativePath } from "../../host/paths.js";
import type { Span } from "../../text/source.js";
import type { CodePlace } from "../protocol/common.js";
import { EXPLAIN_REQUEST, type ExplainParams, type ExplainResult } from "../protocol/explain.js";
import { ownModule } from "../related-modules.js";
import type { Session } from "../session.js";

/** Fits an editor beside the code. */
const WIDTH = 80;

export function serveExplain(connection: Connection, session: Session): void {
  connection.onRequest(EXPLAIN_REQUEST, (params: ExplainParams) =>
    explain(session, params).catch((error: unknown): ExplainResult => {
      session.failures.logBug("Explaining", error);
      return { text: "tfhelm failed here: see its log.\n", links: [] };
    }),
  );
}

async function explain(session: Session, params: ExplainParams): Promise<ExplainResult> {
  const { engine, documents } = session;
  const folders = (engine.options.roots ?? []).map((root) => engine.sources.realPath(root));
  const displayPath = (file: string) => {
    const folder = folders.find((each) => isInside(file, each)) ?? path.dirname(file);
    return relativePath(folder, file);
  };
  const placeOf = (span: Span): CodePlace => {
    const [view] = documents.viewsOf(span.file);
    return { uri: view.uri, position: view.rangeOf(span).start };
  };
  const explanations = await explanationsOf(session, params, folders);
  const lines = explanationLines(explanations, { displayPath, width: WIDTH });
  const target = explanations.map(targetOf).find(Boolean);
  return {
    text: lines.map(({ text }) => `${text}\n`).join(""),
    links: lines.flatMap(({ text, link }, line) => {
      if (!link) return [];
      const start = text.lastIndexOf(link.label);
      return [{ line, start, end: start + link.label.length, ...placeOf(link.target) }];
    }),
    target: target && placeOf(target),
  };
}

async function explanationsOf(
  { engine, documents }: Session,
  { output, document }: ExplainParams,
  folders: readonly string[],
): Promise<Explanation[]> {
  const open = document === undefined ? undefined : documents.focus(document);
  try {
    return await explainOutput(
      engine,
      output,
      surroundingsOf(engine, open && ownModule(engine, open), folders),
    );
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // The module's own check tells of a bad config or variables file. The output can be explained without the code.
    return explainOutput(engine, output, { near: [], far: [] });
  }
}
