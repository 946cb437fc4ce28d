import { commands, Disposable, ProgressLocation, Uri, ViewColumn, window, workspace } from "vscode";
import {
  MIGRATION_REQUEST,
  type MigrationPreview,
  type MigrationTarget,
} from "../../server/src/lsp/protocol/migration.js";
import type { LanguageServer } from "./server.js";
import { toWorkspaceEdit } from "./workspace-edit.js";

/** Read-only documents: the summary, and each file as it would be. */
const SCHEME = "tfhelm-migration";

const APPLY = "Apply";

export function registerMigration(server: LanguageServer): Disposable {
  const texts = new Map<string, string>();
  let shown = 0;
  const publish = (path: string, text: string) => {
    const uri = Uri.from({ scheme: SCHEME, path, query: String(++shown) });
    texts.set(uri.query, text);
    return uri;
  };
  const activeUri = () => window.activeTextEditor?.document.uri.toString() ?? "";
  const command = (name: string, target: () => MigrationTarget) =>
    commands.registerCommand(name, () => migrate(server, target(), publish));
  return Disposable.from(
    workspace.registerTextDocumentContentProvider(SCHEME, {
      provideTextDocumentContent: ({ query }) => texts.get(query),
    }),
    command("tfhelm.migrateFile", () => ({ scope: "file", uri: activeUri() })),
    command("tfhelm.migrateModule", () => ({ scope: "module", uri: activeUri() })),
    command("tfhelm.migrateWorkspace", () => ({ scope: "workspace" })),
  );
}

/** One answer covers every file. VS Code's refactor preview would let the user apply half a module. */
async function migrate(
  server: LanguageServer,
  target: MigrationTarget,
  publish: (path: string, text: string) => Uri,
): Promise<void> {
  const plan = () =>
    window.withProgress({ location: ProgressLocation.Window, title: "Planning the migration" }, () =>
      server.request<MigrationPreview>(MIGRATION_REQUEST, target),
    );
  const preview = await plan();
  if (!preview) return void window.showErrorMessage("The tfhelm language server is not running.");
  const { summary, files } = preview;
  const [headline = "", ...details] = summary.split("\n");
  if (files.length > 0) {
    const rows = files.map(({ uri, text }) => [
      Uri.parse(uri),
      Uri.parse(uri),
      publish(Uri.parse(uri).path, text),
    ]);
    await commands.executeCommand("vscode.changes", "Migration to Helm provider 3", rows);
  }
  if (details.length > 0) {
    // As Markdown source, its long lines wrap.
    await window.showTextDocument(publish("/Migration summary.md", summary), {
      viewColumn: ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
  }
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
