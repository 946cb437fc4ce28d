import type { Hover, HoverParams } from "vscode-languageserver";
import { hover } from "../features/hover/hover.js";
import type { Session } from "./session.js";

export function hoverAt(session: Session, { textDocument, position }: HoverParams): Hover | undefined {
  const { engine, documents, checker } = session;
  const document = documents.focus(textDocument.uri);
  const read = document && engine.sources.read(document.realPath);
  if (!document || read?.status !== "read") return undefined;
  const modules = checker.modulesOf(document).flatMap((directory) => engine.helmModules(directory));
  const found = hover(modules, read.source, document.view.offsetAt(position));
  return (
    found && { contents: { kind: "markdown", value: found.markdown }, range: document.view.rangeOf(found.at) }
  );
}
