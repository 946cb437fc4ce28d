// The status item's part of the protocol. The client bundles this file, so it imports nothing.

/** Set to true in `capabilities.experimental` by a client that takes `STATUS_NOTIFICATION`. */
export const STATUS_CAPABILITY = "tfhelmStatus";

/** From the server whenever one changes: `{ statuses }`, a `DocumentStatus` for each open document with releases. */
export const STATUS_NOTIFICATION = "tfhelm/status";

/** What the checks of a document's modules rest on. */
export interface DocumentStatus {
  readonly uri: string;
  /** Callers of one module can differ in their provider. */
  readonly providers: readonly { readonly major: number; readonly reason: string }[];
  readonly releases: readonly ReleaseStatus[];
}

export interface ReleaseStatus {
  readonly address: string;
  readonly state: "checked" | "loading" | "unchecked";
  /** One plain sentence: which chart is in use, or why none is. */
  readonly message: string;
}
