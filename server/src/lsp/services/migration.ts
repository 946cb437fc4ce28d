import type { Connection } from "vscode-languageserver";
import type { Rewrite } from "../../engine/fixes/plan.js";
import { UserError } from "../../engine/user-error.js";
import { narrowToFile, planMigration } from "../../features/migrate/plan.js";
import { summarize } from "../../features/migrate/summary.js";
import { isTerraformFile } from "../../terraform/modules/file-names.js";
import {
  type MigratedFile,
  MIGRATION_REQUEST,
  type MigrationPreview,
  type MigrationTarget,
} from "../protocol/migration.js";
import type { Session } from "../session.js";
import { pathOfUri } from "../uris.js";
import { workspaceFolders, workspacePaths } from "./places.js";
import { refusalOf } from "./refusal.js";
import { editsOf } from "./workspace-edit.js";

export function serveMigration(connection: Connection, session: Session): void {
  connection.onRequest(MIGRATION_REQUEST, (target: MigrationTarget) =>
    preview(session, target).catch((error: unknown): MigrationPreview => ({
      summary: refusalOf(session, "Planning the migration", error),
      files: [],
    })),
  );
}

async function preview(session: Session, target: MigrationTarget): Promise<MigrationPreview> {
  const { engine } = session;
  const roots = workspaceFolders(session);
  const file = target.scope === "workspace" ? undefined : terraformFileAt(session, target.uri);
  if (!file && roots.length === 0) throw new UserError("Open a folder to migrate its modules.");
  // The user sees every file before it changes, so the migration may reach beyond what was named.
  const whole = await planMigration(engine, file ? [file] : roots, "connected");
  const migration =
    file && target.scope === "file" ? narrowToFile(whole, engine.sources.realPath(file)) : whole;
  return {
    summary: summarize(migration, "Would convert", workspacePaths(session)).join("\n"),
    files: migration.ready
      .flatMap(({ rewrites }) => rewrites)
      .map((rewrite) => migratedFile(session, rewrite)),
  };
}

function terraformFileAt({ engine }: Session, uri: string): string {
  const file = pathOfUri(uri, engine.host.platform);
  if (!file || !isTerraformFile(file))
    throw new UserError("Open a saved Terraform file to migrate it or its module.");
  return file;
}

function migratedFile({ documents }: Session, rewrite: Rewrite): MigratedFile {
  const [view] = documents.viewsOf(rewrite.before);
  const edits = editsOf(rewrite).map((edit) => ({ range: view.rangeOf(edit), newText: edit.text }));
  return { uri: view.uri, text: rewrite.after, edits };
}
