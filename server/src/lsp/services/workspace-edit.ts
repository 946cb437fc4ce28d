import { diffLines } from "diff";
import type { WorkspaceEdit } from "vscode-languageserver";
import type { Rewrite } from "../../engine/fixes/plan.js";
import { type Edit, editsByFile } from "../../text/edit.js";
import type { Documents, OpenDocument } from "../documents.js";

/** Edits to the file of the request go to its URI, and not to another that is open for the same file. */
export function toWorkspaceEdit(
  edits: readonly Edit[],
  documents: Documents,
  from: OpenDocument,
): WorkspaceEdit {
  const changes = [...editsByFile(edits)].map(([file, own]) => {
    const view = file.path === from.realPath ? from.view : documents.viewsOf(file)[0];
    // The protocol wants insertions before a replacement that starts at the same place.
    const ordered = own.toSorted((a, b) => a.start - b.start || a.end - b.end);
    return [view.uri, ordered.map((edit) => ({ range: view.rangeOf(edit), newText: edit.text }))] as const;
  });
  return { changes: Object.fromEntries(changes) };
}

/** Only the changed lines, so that the cursor, folds and bookmarks stay where they are. */
export function editsOf({ before: file, after }: Rewrite): Edit[] {
  const edits: Edit[] = [];
  let offset = 0;
  for (const { value, added, removed } of diffLines(file.text, after)) {
    const start = offset;
    if (!added) offset += value.length;
    if (!added && !removed) continue;
    const earlier = edits.at(-1)?.end === start ? edits.pop() : undefined;
    const text = (earlier?.text ?? "") + (added ? value : "");
    edits.push({ file, start: earlier?.start ?? start, end: offset, text });
  }
  return edits;
}
