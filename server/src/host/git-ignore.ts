import path from "node:path";
import ignore, { type Ignore } from "ignore";
import type { FileSystem } from "./host.js";
import { ancestors, isInside, relativePath, repositoryRoot } from "./paths.js";

export interface IgnoreFile {
  readonly directory: string;
  readonly patterns: Ignore;
}

/** The deepest file that mentions a path decides. */
export function isIgnored(ignoreFiles: readonly IgnoreFile[], entry: string, suffix: string): boolean {
  for (const { directory, patterns } of ignoreFiles.toReversed()) {
    if (entry === directory) continue;
    const relative = relativePath(directory, entry);
    // The walk is inside this folder, so the user or a deeper file has overruled what this one says about it.
    if (relative.includes("/") && patterns.ignores(`${path.posix.dirname(relative)}/`)) continue;
    const { ignored, unignored } = patterns.test(relative + suffix);
    if (ignored || unignored) return ignored;
  }
  return false;
}

export function ignoreFilesAbove(files: FileSystem, start: string): IgnoreFile[] {
  const root = repositoryRoot(files, start);
  if (!root) return [];
  const above = [...ancestors(start)].filter((directory) => directory !== start && isInside(directory, root));
  return [
    ...readIgnoreFile(files, root, ".git/info/exclude"),
    ...above.toReversed().flatMap((directory) => readIgnoreFile(files, directory, ".gitignore")),
  ];
}

export function readIgnoreFile(files: FileSystem, directory: string, name: string): IgnoreFile[] {
  const file = path.join(directory, name);
  if (files.stat(file)?.kind !== "file") return [];
  try {
    return [{ directory, patterns: parseGitIgnore(new TextDecoder().decode(files.read(file))) }];
  } catch {
    // Git, too, goes on without a file that it cannot read.
    return [];
  }
}

/** The patterns of a `.gitignore`, to be asked about paths that start at its folder. */
export function parseGitIgnore(text: string): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
}
