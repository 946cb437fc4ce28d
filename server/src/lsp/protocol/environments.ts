// The environment picker's part of the protocol. The client bundles this file, so it imports nothing.

/** From a document's `{ uri }` to its `ModuleEnvironments`. */
export const ENVIRONMENTS_REQUEST = "tfhelm/environments";

/** From a document's `{ uri }` to the URI of the config file that now holds the suggested layout, or null. */
export const WRITE_ENVIRONMENTS_REQUEST = "tfhelm/writeEnvironments";

export interface ModuleEnvironments {
  readonly names: readonly string[];
  /** A usual layout that the config does not name yet. */
  readonly suggested?: { readonly pattern: string; readonly names: readonly string[] } | undefined;
}
