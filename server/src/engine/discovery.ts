import path from "node:path";
import { ignoreFilesAbove, isIgnored, readIgnoreFile } from "../host/git-ignore.js";
import type { FileSystem } from "../host/host.js";
import { isInside, repositoryRoot } from "../host/paths.js";
import { isTerraformFile } from "../terraform/modules/file-names.js";
import { errorMessage } from "../text/errors.js";

const SKIPPED_FOLDERS = new Set([".git", ".terraform", ".terragrunt-cache", "node_modules"]);

export interface Discovery {
  /** The real paths of the folders that hold Terraform files. */
  readonly modules: readonly string[];
  /** Terraform files that git ignores. They still count as part of their module. */
  readonly ignoredFiles: ReadonlySet<string>;
  readonly unreadable: readonly { readonly path: string; readonly cause: string }[];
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
