import type { DefinitionParams, Location } from "vscode-languageserver";
import { definition } from "../../features/definition.js";
import { SourceFile } from "../../text/source.js";
import type { Session } from "../session.js";
import { focusOn } from "./focus.js";

export async function definitionAt(
  session: Session,
  params: DefinitionParams,
): Promise<Location | undefined> {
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
