import { type CodeAction, CodeActionKind, type WorkspaceEdit } from "vscode-languageserver";
import { distinctFindings, type Finding, type Fix } from "../../engine/finding.js";
import { planFixes } from "../../engine/fixes/plan.js";
import type { OpenDocument } from "../documents.js";
import type { Session } from "../session.js";
import { editsOf, toWorkspaceEdit } from "./workspace-edit.js";

export const SOURCE_FIX_ALL = `${CodeActionKind.SourceFixAll}.tfhelm`;

/** Which of a file's fixes to apply. It travels in `CodeAction.data`. */
interface Batch {
  readonly uri: string;
  readonly rule?: string;
  /** Only safe fixes that stay within the file, since it runs on save with nobody looking. */
  readonly unattended?: boolean;
}

/** For each rule of the selected findings, and for all rules, where there is more than one thing to fix. */
export function fixAllActions(
  session: Session,
  document: OpenDocument,
  selected: readonly Finding[],
  inFile: readonly Finding[],
): CodeAction[] {
  const { uri } = document.view;
  const fixable = inFile.filter(preferredFix);
  const rules = new Set(selected.filter(preferredFix).map(({ rule }) => rule));
  const actions = [...rules].flatMap((rule) => {
    const count = fixable.filter((finding) => finding.rule === rule).length;
    const title = `Fix all ${count} ${rule} findings in this file`;
    return count > 1 ? offer(session, { title, kind: CodeActionKind.QuickFix }, { uri, rule }) : [];
  });
  if (rules.size === 0 || new Set(fixable.map(({ rule }) => rule)).size < 2) return actions;
  const warning = fixable.every((finding) => preferredFix(finding)?.safe)
    ? ""
    : " (may change what is deployed)";
  const title = `Fix all ${fixable.length} findings in this file${warning}`;
  return [...actions, ...offer(session, { title, kind: CodeActionKind.QuickFix }, { uri })];
}

export function safeFixAllActions(
  session: Session,
  document: OpenDocument,
  inFile: readonly Finding[],
): CodeAction[] {
  const batch = { uri: document.view.uri, unattended: true };
  if (!inFile.some((finding) => isInBatch(finding, batch))) return [];
  return offer(session, { title: "Apply tfhelm's safe fixes", kind: SOURCE_FIX_ALL }, batch);
}

export function resolveFixAll(session: Session, action: CodeAction): CodeAction {
  const batch: Batch | undefined = action.data;
  return batch ? { ...action, edit: editFor(session, batch) } : action;
}

/** Working out the edit checks the module several times, so it waits for the click where the client allows. */
function offer(session: Session, action: CodeAction, batch: Batch): CodeAction[] {
  if (session.resolvesEdits) return [{ ...action, data: batch }];
  const edit = editFor(session, batch);
  return edit ? [{ ...action, edit }] : [];
}

function editFor({ engine, documents, checker, failures }: Session, batch: Batch): WorkspaceEdit | undefined {
  const document = documents.focus(batch.uri);
  if (!document) return undefined;
  const modules = checker.modulesOf(document);
  const find = () =>
    distinctFindings(modules.flatMap((directory) => engine.check(directory))).filter(
      ({ at }) => at.file.path === document.realPath,
    );
  const plan = failures.answer("Fixing a file", () =>
    planFixes(engine, find, (_, finding) => isInBatch(finding, batch)),
  );
  return plan?.rewrites.length
    ? toWorkspaceEdit(plan.rewrites.flatMap(editsOf), documents, document)
    : undefined;
}

function isInBatch(finding: Finding, { rule, unattended }: Batch): boolean {
  const fix = preferredFix(finding);
  if (!fix || (rule !== undefined && rule !== finding.rule)) return false;
  return !unattended || (fix.safe && fix.edits.every(({ file }) => file.path === finding.at.file.path));
}

function preferredFix({ fixes }: Finding): Fix | undefined {
  return fixes.find(({ preferred }) => preferred);
}
