import { commands, Disposable, ProgressLocation, Uri, ViewColumn, window, workspace } from "vscode";
import {
  MIGRATION_REQUEST,
  type MigrationPreview,
  type MigrationTarget,
} from "../../server/src/lsp/protocol/migration.js";
import { ReadOnlyDocuments, showReport } from "./read-only-documents.js";
import { type LanguageServer, NOT_RUNNING } from "./server.js";
import { toWorkspaceEdit } from "./workspace-edit.js";

/** Read-only documents: the summary, and each file as it would be. */
const SCHEME = "tfhelm-migration";

const APPLY = "Apply";

export function registerMigration(server: LanguageServer): Disposable {
  const documents = new ReadOnlyDocuments(SCHEME);
  const activeUri = () => window.activeTextEditor?.document.uri.toString() ?? "";
  const command = (name: string, target: () => MigrationTarget) =>
    commands.registerCommand(name, () => migrate(server, target(), documents));
  return Disposable.from(
    documents,
    command("tfhelm.migrateFile", () => ({ scope: "file", uri: activeUri() })),
    command("tfhelm.migrateModule", () => ({ scope: "module", uri: activeUri() })),
    command("tfhelm.migrateWorkspace", () => ({ scope: "workspace" })),
  );
}

/** One answer covers every file. VS Code's refactor preview would let the user apply half a module. */
async function migrate(
  server: LanguageServer,
  target: MigrationTarget,
  documents: ReadOnlyDocuments,
): Promise<void> {
  const plan = () =>
    window.withProgress({ location: ProgressLocation.Window, title: "Planning the migration" }, () =>
      server.request<MigrationPreview>(MIGRATION_REQUEST, target),
    );
  const preview = await plan();
  if (!preview) return void window.showErrorMessage(NOT_RUNNING);
  const { summary, files } = preview;
  const [headline = "", ...details] = summary.split("\n");
  if (files.length > 0) {
    const rows = files.map(({ uri, text }) => [
      Uri.parse(uri),
      Uri.parse(uri),
      documents.add(Uri.parse(uri).path, text),
    ]);
    await commands.executeCommand("vscode.changes", "Migration to Helm provider 3", rows);
  }
  if (details.length > 0) await showReport(documents.add("/Migration summary", summary), ViewColumn.Beside);
  if (files.length === 0) return void window.showInformationMessage(headline);
  if ((await window.showInformationMessage(headline, APPLY, "Cancel")) !== APPLY) return;

  if (JSON.stringify((await plan())?.files) !== JSON.stringify(files)) {
    return void window.showWarningMessage(
      "Nothing is converted: the code has changed since the preview. Run the command again.",
    );
  }
  const edit = toWorkspaceEdit(files.flatMap(({ uri, edits }) => edits.map((each) => ({ ...each, uri }))));
  if (!(await workspace.applyEdit(edit, { isRefactoring: true }))) {
    void window.showErrorMessage("Nothing is converted: the editor could not change the files.");
  }
}
