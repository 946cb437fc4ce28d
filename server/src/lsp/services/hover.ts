import type { Hover, HoverParams } from "vscode-languageserver";
import { hover } from "../../features/hover/hover.js";
import type { Session } from "../session.js";
import { focusOn } from "./focus.js";

export function hoverAt(session: Session, { textDocument, position }: HoverParams): Hover | undefined {
  const focus = focusOn(session, textDocument.uri);
  if (!focus) return undefined;
  const found = hover(focus.modules(), focus.file, focus.view.offsetAt(position));
  return (
    found && { contents: { kind: "markdown", value: found.markdown }, range: focus.view.rangeOf(found.at) }
  );
}
