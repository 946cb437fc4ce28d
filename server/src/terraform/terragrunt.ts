import path from "node:path";
import type { SourceReader } from "./evaluate/scope.js";
import { isModulesFolder } from "./modules/file-names.js";
import { foldersUpFrom, isRepositoryTop, textsIn } from "./repository.js";

const FILE_NAME = /^(terragrunt|terragrunt\.stack|root)\.hcl$/;
const MAX_FOLDERS_SEARCHED = 150;

/** Whether Terragrunt may run a module, and so give it inputs and add files of its own to it. */
export function mayBeRunByTerragrunt(sources: SourceReader, directory: string): boolean {
  return terragruntFolders(sources, directory).length > 0;
}

/** Whether the configuration or the lock files of a Terragrunt that may run a module hold some text. */
export function terragruntMentions(sources: SourceReader, directory: string, text: string): boolean {
  return textsIn(sources, terragruntFolders(sources, directory), /\.hcl$/).some((each) =>
    each.includes(text),
  );
}

/**
 * Terragrunt's configuration lies in or above a module, or in a tree beside the `modules` folder that holds it.
 * Anywhere else in the repository, it has to name the module.
 */
function terragruntFolders(sources: SourceReader, directory: string): string[] {
  const isConfigured = (folder: string) => sources.list(folder).some(({ name }) => FILE_NAME.test(name));
  const above = foldersUpFrom(sources, directory);
  const beside = above
    .filter(isModulesFolder)
    .flatMap((modules) => foldersUnder(sources, path.dirname(modules), modules));
  const near = [...above, ...beside].filter(isConfigured);
  const top = above.at(-1) ?? directory;
  if (near.length > 0 || top === directory || !isRepositoryTop(sources, top)) return [...new Set(near)];
  const far = foldersUnder(sources, top, directory).filter(isConfigured);
  const end = `/${path.basename(directory)}`;
  const namesIt = (text: string) => ['"', "?", "//"].some((next) => text.includes(end + next));
  return textsIn(sources, far, /\.hcl$/).some(namesIt) ? far : [];
}

function foldersUnder(sources: SourceReader, top: string, skipped: string): string[] {
  const folders = [top];
  for (const folder of folders) {
    for (const { name, kind } of sources.list(folder)) {
      const inner = path.join(folder, name);
      if (folders.length >= MAX_FOLDERS_SEARCHED) return folders;
      if (kind === "directory" && !/^\.|^node_modules$/.test(name) && inner !== skipped) folders.push(inner);
    }
  }
  return folders;
}
