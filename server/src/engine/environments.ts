import path from "node:path";
import picomatch from "picomatch";
import { automaticVarFileNames } from "../terraform/modules/file-names.js";
import type { Sources } from "../terraform/sources.js";
import { append } from "../text/collections.js";

/** By name, the variable files of each environment. */
export type Environments = ReadonlyMap<string, readonly string[]>;

/** The environments that some patterns find in a root module. What the first wildcard matches is the name. */
export function findEnvironments(sources: Sources, root: string, patterns: readonly string[]): Environments {
  const environments = new Map<string, string[]>();
  for (const { file, name } of patterns.flatMap((pattern) => expand(sources, root, pattern))) {
    if (name === undefined || sources.stat(file)?.kind !== "file") continue;
    // Terraform reads these in every run, so they are no environment.
    if (path.dirname(file) === root && automaticVarFileNames([path.basename(file)]).length > 0) continue;
    append(environments, name, file);
  }
  return new Map([...environments].sort(([a], [b]) => (a < b ? -1 : 1)));
}

interface Match {
  readonly file: string;
  readonly name: string | undefined;
}

function expand(sources: Sources, root: string, pattern: string): Match[] {
  let matches: Match[] = [{ file: root, name: undefined }];
  for (const step of pattern.split("/")) {
    const wildcard = step.includes("*") ? picomatch.makeRe(step, { capture: true }) : undefined;
    matches = matches.flatMap(({ file, name }) => {
      if (!wildcard) return { file: path.join(file, step), name };
      const entries = sources.list(file).map((entry) => entry.name);
      return entries.sort().flatMap((entry) => {
        const match = wildcard.exec(entry);
        return match ? { file: path.join(file, entry), name: name ?? match[1] ?? entry } : [];
      });
    });
  }
  return matches;
}
