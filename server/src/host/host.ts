import type { Network } from "./network.js";

/** Everything outside the process. The engine is handed one and imports no Node IO itself. */
export interface Host {
  readonly files: FileSystem;
  readonly network: Network;
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: NodeJS.Platform;
  readonly homeDirectory: string;
  /** Milliseconds since the epoch. */
  now(): number;
  log(message: string): void;
  /** Asks HashiCorp's own parser. */
  checkHcl(text: string): Promise<HclVerdict>;
  /** Runs a program from PATH without a shell, with text on its standard input. */
  run(program: string, args: readonly string[], input: string): Promise<ProgramResult>;
}

export type ProgramResult =
  | { readonly status: "exited"; readonly code: number; readonly stdout: string; readonly stderr: string }
  | { readonly status: "missing" }
  | { readonly status: "failed"; readonly cause: string };

export type HclVerdict =
  | { readonly status: "valid" }
  | { readonly status: "invalid"; readonly message: string; readonly line?: number; readonly column?: number }
  | { readonly status: "undecided"; readonly reason: string };

export interface FileSystem {
  /** Follows symlinks. Undefined when nothing can be reached at the path. */
  stat(path: string): FileStat | undefined;
  /** Throws when the folder cannot be read. */
  list(directory: string): DirectoryEntry[];
  /** Throws when the file cannot be read. Check `stat` first: reading a pipe blocks. */
  read(path: string): Uint8Array;
  /** The path itself when it does not resolve. */
  realPath(path: string): string;
  /** Why `write` would fail on a file that exists, as far as permissions tell. */
  whyReadOnly(path: string): string | undefined;
  /** Atomic and through symlinks. Keeps the mode, and creates missing folders. */
  write(path: string, content: string | Uint8Array): Promise<void>;
  remove(path: string): Promise<void>;
  /** Removes a file, or a folder with all that it holds. */
  removeTree(path: string): Promise<void>;
}

export interface FileStat {
  readonly kind: "file" | "directory" | "other";
  readonly size: number;
  readonly modified: number;
}

export interface DirectoryEntry {
  readonly name: string;
  readonly kind: "file" | "directory" | "symlink" | "other";
}
