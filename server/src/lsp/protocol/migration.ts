// The migration's part of the protocol. The client bundles this file, so it imports only types.

import type { TextEdit } from "./common.js";

/** From a `MigrationTarget` to a `MigrationPreview`. It changes nothing: the client applies the edits. */
export const MIGRATION_REQUEST = "tfhelm/migration";

/** `uri` is a Terraform file's. A module comes with all that has to change with it. */
export type MigrationTarget =
  { readonly scope: "file" | "module"; readonly uri: string } | { readonly scope: "workspace" };

export interface MigrationPreview {
  /** Plain text, whose first line can stand alone. */
  readonly summary: string;
  readonly files: readonly MigratedFile[];
}

export interface MigratedFile {
  readonly uri: string;
  /** The whole text after the edits. */
  readonly text: string;
  readonly edits: readonly TextEdit[];
}
