import path from "node:path";
import type { Connection } from "vscode-languageserver";
import type { Rewrite } from "../../engine/fixes/plan.js";
import { UserError } from "../../engine/user-error.js";
import { narrowToFile, planMigration } from "../../features/migrate/plan.js";
import { summarize } from "../../features/migrate/summary.js";
import { isInside } from "../../host/paths.js";
import { isTerraformFile } from "../../terraform/modules/file-names.js";
import {
  type MigratedFile,
  MIGRATION_REQUEST,
  type MigrationPreview,
  type MigrationTarget,
} from "../protocol/migration.js";
import type { Session } from "../session.js";
import { pathOfUri } from "../uris.js";
import { editsOf } from "./workspace-edit.js";

export function serveMigration(connection: Connection, session: Session): void {
  connection.onRequest(MIGRATION_REQUEST, async (target: MigrationTarget): Promise<MigrationPreview> => {
    try {
      return await preview(session, target);
    } catch (error) {
      if (error instanceof UserError) return { summary: error.message, files: [] };
      session.failures.logBug("Planning the migration", error);
      return { summary: "tfhelm failed to plan the migration: see its log.", files: [] };
    }
  });
}

async function preview(session: Session, target: MigrationTarget): Promise<MigrationPreview> {
  const { engine } = session;
  const roots = (engine.options.roots ?? []).map((root) => engine.sources.realPath(root));
  const file = target.scope === "workspace" ? undefined : terraformFileAt(session, target.uri);
  if (!file && roots.length === 0) throw new UserError("Open a folder to migrate its modules.");
  // The user sees every file before it changes, so the migration may reach beyond what was named.
  const whole = await planMigration(engine, file ? [file] : roots, "connected");
  const migration =
    file && target.scope === "file" ? narrowToFile(whole, engine.sources.realPath(file)) : whole;
  const show = (shown: string) => {
    const root = roots.find((candidate) => isInside(shown, candidate));
    return root ? path.relative(roots.length > 1 ? path.dirname(root) : root, shown) || "." : shown;
  };
  return {
    summary: summarize(migration, "Would convert", show).join("\n"),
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
