import type { DirectoryEntry, FileStat } from "../../host/host.js";
import type { SourceFile } from "../../text/source.js";
import type { Origin, Value } from "../values/value.js";
import type { Budget } from "./budget.js";

export { Budget } from "./budget.js";

/** What an expression can see. */
export interface Scope {
  /**
   * `names` are the leading names of a traversal such as `local.a.b`, and `consumed` is how many of them
   * the value stands for. Undefined when the first name means nothing here.
   */
  resolve(names: readonly string[], at: Origin): { value: Value; consumed: number } | undefined;
  /** Where Terraform runs, and so where relative paths start. */
  readonly workingDirectory: string;
  readonly files: SourceReader;
  readonly budget: Budget;
}

/** Paths are absolute, and no method throws. */
export interface SourceReader {
  read(path: string): ReadResult;
  stat(path: string): FileStat | undefined;
  list(directory: string): DirectoryEntry[];
}

export type ReadResult =
  { status: "read"; source: SourceFile } | { status: "missing" } | { status: "unreadable"; cause: string };

export function withBindings(scope: Scope, bindings: ReadonlyMap<string, Value>): Scope {
  return withResolver(scope, (names, at) => {
    const value = bindings.get(names[0] ?? "");
    return value ? { value, consumed: 1 } : scope.resolve(names, at);
  });
}

/** The same files and budget, with other names. */
export function withResolver(scope: Scope, resolve: Scope["resolve"]): Scope {
  return { resolve, workingDirectory: scope.workingDirectory, files: scope.files, budget: scope.budget };
}
