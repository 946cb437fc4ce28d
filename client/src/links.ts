import { DocumentLink, Range, Uri } from "vscode";
import type { CodeLink } from "../../server/src/lsp/protocol/common.js";

export function toDocumentLink({ line, start, end, uri, position }: CodeLink): DocumentLink {
  const target = Uri.parse(uri).with({ fragment: `L${position.line + 1},${position.character + 1}` });
  return new DocumentLink(new Range(line, start, line, end), target);
}
