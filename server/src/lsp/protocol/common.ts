// What the VS Code client and the server agree on beyond LSP. The client bundles this file, so it imports nothing.

/** The key that holds the settings in `workspace/didChangeConfiguration`. */
export const SETTINGS_SECTION = "tfhelm";

/** Sent as `initializationOptions`, and again whenever one of them changes. Other editors may leave any out. */
export interface Settings {
  /** Never use the network or the `helm` program. */
  readonly offline: boolean;
  /** The state file that tells which versions are deployed; empty for each module's own. */
  readonly stateFile: string;
  readonly varFiles: readonly string[];
  /** The one environment to check; empty for all. */
  readonly environment: string;
  /** False in a workspace that the user has not trusted, which rules out the network and `helm`. */
  readonly trusted: boolean;
  /** False when another extension reports syntax errors already. */
  readonly syntaxErrors: boolean;
}

export interface CodePlace {
  readonly uri: string;
  readonly position: Position;
}

/** A `file:line` in a text that the server wrote, and the place that it names. */
export interface CodeLink extends CodePlace {
  readonly line: number;
  readonly start: number;
  readonly end: number;
}

/** As in LSP. */
export interface TextEdit {
  readonly range: { readonly start: Position; readonly end: Position };
  readonly newText: string;
}

/** Both start at 0. */
export interface Position {
  readonly line: number;
  readonly character: number;
}
