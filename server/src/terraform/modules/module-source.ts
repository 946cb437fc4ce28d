import path from "node:path";
import type { Expression } from "../../hcl/ast.js";
import { literalString } from "../../hcl/query.js";

/** The folder that a module call's `source` names; undefined for a module from a registry or a URL. */
export function localModulePath(directory: string, source: Expression | undefined): string | undefined {
  const written = literalString(source)?.replaceAll("\\", "/");
  return written && /^\.\.?(\/|$)/.test(written) ? path.resolve(directory, written) : undefined;
}

const LOCAL_SOURCE = /source"?\s*[=:]\s*"(\.\.?(?:[/\\][^"\n]*)?)"/g;

/** A quick search that finds the `source` of every call of a local module, and also some text that is no call. */
export function localSourcesIn(text: string): string[] {
  const written = Array.from(text.matchAll(LOCAL_SOURCE), ([, source = ""]) =>
    source.replace(/\\u([\da-f]{4})|\\[\\/]/gi, (_, code?: string) =>
      code ? String.fromCharCode(parseInt(code, 16)) : "/",
    ),
  );
  return [...new Set(written)];
}
