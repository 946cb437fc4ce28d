import { type CodeAction, CodeActionKind, type WorkspaceEdit } from "vscode-languageserver";
import { type MoveOffer, moveOffers } from "../../features/refactor/move-to-values.js";
import { convertPasted } from "../../features/refactor/paste-command.js";
import type { Range } from "../../text/source.js";
import type { OpenDocument } from "../documents.js";
import type { Session } from "../session.js";
import { focusOn } from "./focus.js";
import { editsOf, toWorkspaceEdit } from "./workspace-edit.js";

/** It travels in `CodeAction.data`. */
interface PendingMove {
  readonly move: Range;
  readonly uri: string;
  readonly version: number;
}

/** The proof evaluates the module again, so it waits for the click where the client allows. */
export function moveActions(session: Session, document: OpenDocument, range: Range): CodeAction[] {
  const { uri, version } = document.view.document;
  const actions = session.failures.answer("Offering to move entries", () =>
    offersAt(session, document, range).flatMap((offer): CodeAction[] => {
      const action = { title: offer.title, kind: CodeActionKind.RefactorRewrite };
      if (session.resolvesEdits)
        return [{ ...action, data: { move: range, uri, version } satisfies PendingMove }];
      const edit = provenEdit(session, document, offer);
      return edit ? [{ ...action, edit }] : [];
    }),
  );
  return actions ?? [];
}

/** Undefined for an action of another kind. */
export function resolveMove(session: Session, action: CodeAction): CodeAction | undefined {
  const pending: PendingMove | undefined = action.data?.move && action.data;
  if (!pending) return undefined;
  const document = session.documents.focus(pending.uri);
  if (document?.view.document.version !== pending.version) return action;
  const offer = offersAt(session, document, pending.move).find(({ title }) => title === action.title);
  const edit = offer && provenEdit(session, document, offer);
  if (!edit)
    session.failures.tell("tfhelm moved nothing: it could not confirm that Helm would get the same values.");
  return { ...action, edit };
}

export function pasteActions(session: Session, document: OpenDocument, range: Range): CodeAction[] {
  const selection = focusOn(session, document.view.uri)?.file.span(range);
  const conversion = session.failures.answer(
    "Reading a helm command",
    () => selection && convertPasted(session.engine, selection),
  );
  if (!conversion) return [];
  const edit = toWorkspaceEdit(conversion.edits, session.documents, document);
  return [{ title: conversion.title, kind: CodeActionKind.QuickFix, isPreferred: true, edit }];
}

function offersAt(session: Session, document: OpenDocument, range: Range): MoveOffer[] {
  const { engine, checker } = session;
  const selection = focusOn(session, document.view.uri)?.file.span(range);
  return selection
    ? moveOffers(engine, checker.modulesOf(document), selection, checker.findingsIn(document))
    : [];
}

function provenEdit(session: Session, document: OpenDocument, offer: MoveOffer): WorkspaceEdit | undefined {
  const rewrite = offer.prove();
  return rewrite && toWorkspaceEdit(editsOf(rewrite), session.documents, document);
}
