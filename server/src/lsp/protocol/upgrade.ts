// The upgrade's part of the protocol. The client bundles this file, so it imports only types.

import type { Position, TextEdit } from "./common.js";

/** A client that sets this under `experimental` has `UPGRADE_COMMAND`, so inlay hints link to it. */
export const UPGRADE_CAPABILITY = "tfhelmUpgrade";

/** Its argument is an optional `UpgradePlace`. */
export const UPGRADE_COMMAND = "tfhelm.upgradeChart";

/** From an `UpgradePlace` to `UpgradeChoices`. */
export const UPGRADE_CHOICES_REQUEST = "tfhelm/upgradeChoices";

/** From an `UpgradeTarget` to an `UpgradePreview`. It changes nothing: the client applies the edits. */
export const UPGRADE_PREVIEW_REQUEST = "tfhelm/upgradePreview";

/** Stands for the releases at the position, or else for all that the document has to do with. */
export interface UpgradePlace {
  readonly uri: string;
  readonly position: Position;
}

export interface UpgradeTarget extends UpgradePlace {
  readonly chart: string;
  readonly version: string;
}

export type UpgradeChoices = { readonly charts: readonly ChartChoice[] } | Refusal;

export interface ChartChoice {
  readonly chart: string;
  /** The versions in use. */
  readonly current: string;
  /** Newest first, with prereleases last. */
  readonly versions: readonly { readonly version: string; readonly description: string }[];
  /** Why there may be more versions than these. */
  readonly doubt?: string | undefined;
}

export type UpgradePreview =
  | {
      readonly headline: string;
      /** Plain text. */
      readonly report: string;
      readonly edits: readonly UpgradeEdit[];
    }
  | Refusal;

export interface UpgradeEdit extends TextEdit {
  readonly uri: string;
}

export interface Refusal {
  readonly refusal: string;
}
