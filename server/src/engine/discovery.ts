import path from "node:path";
import type { Ignore } from "ignore";
import { parseGitIgnore } from "../host/git-ignore.js";
import type { FileSystem } from "../host/host.js";
import { ancestors, isInside, relativePath, repositoryRoot } from "../host/paths.js";
import { isModuleFileName } from "../terraform/modules/file-names.js";
import { errorMessage } from "../text/errors.js";

const SKIPPED_FOLDERS = new Set([".git", ".terraform", ".terragrunt-cache", "node_modules"]);

export interface Discovery {
  /** The real paths of the folders that hold Terraform files. */
  readonly modules: readonly string[];
  /** Terraform files that git ignores. They still count as part of their module. */
  readonly ignoredFiles: ReadonlySet<string>;
  readonly unreadable: readonly { readonly path: string; readonly cause: string }[];
}

interface IgnoreFile {
  readonly directory: string;
  readonly patterns: Ignore;
}

export function isTerraformFile(file: string): boolean {
  return isModuleFileName(path.basename(file));
}

/** Finds the modules at and below a folder. The folder itself is searched even if git ignores it. */
export function discoverModules(files: FileSystem, root: string, maxFolders = Infinity): Discovery {
  const found = { modules: [] as string[], ignoredFiles: new Set<string>() };
  const unreadable: { path: string; cause: string }[] = [];
  const start = files.realPath(root);
  const pending = new Map([[start, ignoreFilesAbove(files, start)]]);

  // A map visits what is added to it, and only once, which ends symlink loops.
  for (const [directory, inherited] of pending) {
    let entries;
    try {
      entries = files.list(directory);
    } catch (error) {
      unreadable.push({ path: directory, cause: errorMessage(error) });
      continue;
    }
    const hasIgnoreFile = entries.some(({ name }) => name === ".gitignore");
    const ignoreFiles = hasIgnoreFile
      ? [...inherited, ...readIgnoreFile(files, directory, ".gitignore")]
      : inherited;
    let isModule = false;
    for (const { name, kind } of entries) {
      const entry = path.join(directory, name);
      if (kind === "directory" || (kind === "symlink" && files.stat(entry)?.kind === "directory")) {
        if (SKIPPED_FOLDERS.has(name) || isIgnored(ignoreFiles, entry, "/") || pending.size >= maxFolders)
          continue;
        const real = kind === "symlink" ? files.realPath(entry) : entry;
        if (!pending.has(real) && !isInside(start, real))
          pending.set(real, real === entry ? ignoreFiles : []);
      } else if (isTerraformFile(name)) {
        if (isIgnored(ignoreFiles, entry, "")) found.ignoredFiles.add(entry);
        else isModule = true;
      }
    }
    if (isModule) found.modules.push(directory);
  }
  return { ...found, modules: found.modules.sort(), unreadable };
}

function ignoreFilesAbove(files: FileSystem, start: string): IgnoreFile[] {
  const root = repositoryRoot(files, start);
  if (!root) return [];
  const above = [...ancestors(start)].filter((directory) => directory !== start && isInside(directory, root));
  return [
    ...readIgnoreFile(files, root, ".git/info/exclude"),
    ...above.toReversed().flatMap((directory) => readIgnoreFile(files, directory, ".gitignore")),
  ];
}

function readIgnoreFile(files: FileSystem, directory: string, name: string): IgnoreFile[] {
  const file = path.join(directory, name);
  if (files.stat(file)?.kind !== "file") return [];
  try {
    return [{ directory, patterns: parseGitIgnore(new TextDecoder().decode(files.read(file))) }];
  } catch {
    // Git, too, goes on without a file that it cannot read.
    return [];
  }
}

/** The deepest file that mentions a path decides. */
function isIgnored(ignoreFiles: readonly IgnoreFile[], entry: string, suffix: string): boolean {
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

/** Where to look for the modules around some folders: the repository of each, or else its workspace folder. */
export function projectRoots(
  files: FileSystem,
  folders: Iterable<string>,
  workspaceFolders: readonly string[] = [],
): string[] {
  const outermostFirst = workspaceFolders.map((folder) => files.realPath(folder)).sort();
  const rootOf = (folder: string): string =>
    repositoryRoot(files, folder) ?? outermostFirst.find((root) => isInside(folder, root)) ?? folder;
  return [...new Set(Array.from(folders, rootOf))];
}
