import { Range, Uri, WorkspaceEdit } from "vscode";
import type { TextEdit } from "../../server/src/lsp/protocol/common.js";

export function toWorkspaceEdit(edits: readonly (TextEdit & { readonly uri: string })[]): WorkspaceEdit {
  const edit = new WorkspaceEdit();
  for (const { uri, range, newText } of edits) {
    const { start, end } = range;
    edit.replace(Uri.parse(uri), new Range(start.line, start.character, end.line, end.character), newText);
  }
  return edit;
}
