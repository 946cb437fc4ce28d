import path from "node:path";
import { ancestors } from "../host/paths.js";
import type { SourceReader } from "./evaluate/scope.js";
import { isModulesFolder } from "./modules/file-names.js";

const FILE_NAMES = ["terragrunt.hcl", "terragrunt.stack.hcl", "root.hcl"];
const MAX_FOLDERS_ABOVE = 4;
const MAX_FOLDERS_SEARCHED = 100;

/**
 * Whether Terragrunt may run a module, and so add files of its own to it. Its configuration lies in or above the
 * module, or in a tree beside the `modules` folder that holds it.
 */
export function mayBeRunByTerragrunt(sources: SourceReader, directory: string): boolean {
  const above = [...ancestors(directory)].slice(0, MAX_FOLDERS_ABOVE + 1);
  const top = above.findIndex((folder) => sources.stat(path.join(folder, ".git")));
  const inRepository = top < 0 ? above : above.slice(0, top + 1);
  const beside = inRepository
    .filter(isModulesFolder)
    .flatMap((modules) => foldersUnder(sources, path.dirname(modules), modules));
  return [...inRepository, ...beside].some((folder) =>
    FILE_NAMES.some((name) => sources.stat(path.join(folder, name))),
  );
}

function foldersUnder(sources: SourceReader, top: string, skipped: string): string[] {
  const folders = [top];
  for (const folder of folders) {
    for (const { name, kind } of sources.list(folder)) {
      const inner = path.join(folder, name);
      if (folders.length >= MAX_FOLDERS_SEARCHED) return folders;
      if (kind === "directory" && !name.startsWith(".") && inner !== skipped) folders.push(inner);
    }
  }
  return folders;
}
