import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { Finding } from "../../engine/finding.js";
import { withTriedFixes } from "../../engine/fixes/trial.js";
import { silence } from "../../engine/ignore-comments.js";
import type { Edit } from "../../text/edit.js";
import type { Span } from "../../text/source.js";
import type { OpenDocument } from "../documents.js";
import type { Session } from "../session.js";
import { fixAllActions, safeFixAllActions, SOURCE_FIX_ALL } from "./fix-all.js";
import { moveActions, pasteActions } from "./refactorings.js";
import { toWorkspaceEdit } from "./workspace-edit.js";

export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, SOURCE_FIX_ALL];

/** Fixes first, then the same for the whole file, then actions that have no finding, then ways to ignore. */
export function codeActions(
  session: Session,
  { textDocument, range, context }: CodeActionParams,
): CodeAction[] {
  const document = session.documents.focus(textDocument.uri);
  if (!document) return [];
  const [start, end] = [document.view.offsetAt(range.start), document.view.offsetAt(range.end)];
  const isSelected = (at: Span) => at.file.path === document.realPath && at.start <= end && start <= at.end;
  const wants = (kind: string) =>
    !context?.only?.length || context.only.some((only) => kind === only || kind.startsWith(`${only}.`));

  const inFile = session.checker.findingsIn(document);
  const atRange = wants(CodeActionKind.QuickFix) ? inFile.filter(({ at }) => isSelected(at)) : [];
  const selected =
    session.failures.answer("Trying fixes", () => withTriedFixes(session.engine, atRange)) ?? [];
  return withoutRepeats([
    ...(wants(CodeActionKind.QuickFix) ? pasteActions(session, document, { start, end }) : []),
    ...selected.flatMap((finding) => quickFixes(session, document, finding)),
    ...fixAllActions(session, document, selected, inFile),
    ...(wants(CodeActionKind.RefactorRewrite) ? offers(session, document, isSelected) : []),
    ...(wants(CodeActionKind.RefactorRewrite) ? moveActions(session, document, { start, end }) : []),
    ...selected.flatMap((finding) => ignoreAction(session, document, finding) ?? []),
    ...(wants(SOURCE_FIX_ALL) ? safeFixAllActions(session, document, inFile) : []),
  ]);
}

function quickFixes(session: Session, document: OpenDocument, finding: Finding): CodeAction[] {
  const fixes = finding.fixes.toSorted((a, b) => Number(b.preferred) - Number(a.preferred));
  const offered = fixes.flatMap(({ title, preferred, edits }) => {
    const edit = finishedEdit(session, document, edits);
    const diagnostics = [session.diagnostics.of(finding, document.view)];
    return edit ? { title, kind: CodeActionKind.QuickFix, diagnostics, isPreferred: preferred, edit } : [];
  });
  const withheld = session.showsDisabledActions ? (finding.withheld ?? []) : [];
  return [
    ...offered,
    ...withheld.map(({ title, reason }) => ({ title, kind: CodeActionKind.QuickFix, disabled: { reason } })),
  ];
}

function offers(session: Session, document: OpenDocument, isSelected: (at: Span) => boolean): CodeAction[] {
  return session.checker
    .modulesOf(document)
    .flatMap(
      (directory) =>
        session.failures.answer("Offering actions", () => session.engine.actions(directory)) ?? [],
    )
    .filter(({ at }) => isSelected(at))
    .flatMap(({ fix: { title, edits } }) => {
      const edit = finishedEdit(session, document, edits);
      return edit ? { title, kind: CodeActionKind.RefactorRewrite, edit } : [];
    });
}

function ignoreAction(session: Session, document: OpenDocument, finding: Finding): CodeAction | undefined {
  const edit = silence(finding, session.engine.sources);
  return (
    edit && {
      title: `Ignore ${finding.rule} on this line`,
      kind: CodeActionKind.QuickFix,
      diagnostics: [session.diagnostics.of(finding, document.view)],
      edit: toWorkspaceEdit([edit], session.documents, document),
    }
  );
}

function finishedEdit(
  session: Session,
  document: OpenDocument,
  edits: readonly Edit[],
): WorkspaceEdit | undefined {
  const { engine, documents, failures } = session;
  return failures.answer("Preparing a fix", () => toWorkspaceEdit(engine.finish(edits), documents, document));
}

/** Each instance of a release offers the same. */
function withoutRepeats(actions: readonly CodeAction[]): CodeAction[] {
  return [
    ...new Map(actions.map((action) => [JSON.stringify([action.title, action.edit]), action])).values(),
  ];
}
