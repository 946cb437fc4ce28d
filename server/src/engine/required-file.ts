import type { Sources } from "../terraform/sources.js";
import type { SourceFile } from "../text/source.js";
import { UserError } from "./user-error.js";

/** Reads a file that the user named, such as a config or state file. */
export function readRequired(sources: Sources, path: string, noun: string): SourceFile {
  const result = sources.read(path);
  if (result.status === "read") return result.source;
  const cause = result.status === "missing" ? "it does not exist" : result.cause;
  throw new UserError(`Cannot read the ${noun} ${path}: ${cause}.`);
}
