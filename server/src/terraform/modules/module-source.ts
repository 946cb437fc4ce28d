import path from "node:path";
import { literalString } from "../../hcl/query.js";
import type { Expression } from "../../hcl/ast.js";

/** The folder that a module call's `source` names; undefined for a module from a registry or a URL. */
export function localModulePath(directory: string, source: Expression | undefined): string | undefined {
  const written = literalString(source)?.replaceAll("\\", "/");
  return written && /^\.\.?(\/|$)/.test(written) ? path.resolve(directory, written) : undefined;
}

/** A quick test that is true for every file that calls a local module. */
export function mayCallLocalModule(text: string): boolean {
  return /source"?\s*[=:]\s*"\.\.?["/\\]/.test(text);
}
