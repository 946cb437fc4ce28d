import type { Connection } from "vscode-languageserver";
import { UserError } from "../../engine/user-error.js";
import { explainOutput, type Explanation, targetOf } from "../../features/explain/explain.js";
import { surroundingsOf } from "../../features/explain/locate.js";
import { explanationLines } from "../../features/explain/text.js";
import { EXPLAIN_REQUEST, type ExplainParams, type ExplainResult } from "../protocol/explain.js";
import { ownModule } from "../related-modules.js";
import type { Session } from "../session.js";
import { codePlaceOf, workspaceFolders, workspacePaths } from "./places.js";
import { refusalOf } from "./refusal.js";

/** Fits an editor beside the code. */
const WIDTH = 80;

export function serveExplain(connection: Connection, session: Session): void {
  connection.onRequest(EXPLAIN_REQUEST, (params: ExplainParams) =>
    explain(session, params).catch((error: unknown): ExplainResult => ({
      text: `${refusalOf(session, "Explaining", error)}\n`,
      links: [],
    })),
  );
}

async function explain(session: Session, params: ExplainParams): Promise<ExplainResult> {
  const explanations = await explanationsOf(session, params, workspaceFolders(session));
  const lines = explanationLines(explanations, { displayPath: workspacePaths(session), width: WIDTH });
  const target = explanations.map(targetOf).find(Boolean);
  return {
    text: lines.map(({ text }) => `${text}\n`).join(""),
    links: lines.flatMap(({ text, link }, line) => {
      if (!link) return [];
      const start = text.lastIndexOf(link.label);
      return [{ line, start, end: start + link.label.length, ...codePlaceOf(session, link.target) }];
    }),
    target: target && codePlaceOf(session, target),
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
