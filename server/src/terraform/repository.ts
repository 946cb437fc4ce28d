import path from "node:path";
import { ancestors } from "../host/paths.js";
import type { SourceReader } from "./evaluate/scope.js";
import { isModulesFolder } from "./modules/file-names.js";

const MAX_FOLDERS_ABOVE = 6;

/** A folder and the nearest ones above it, up to the top of its git repository. */
export function foldersUpFrom(sources: SourceReader, directory: string): string[] {
  const above = [...ancestors(directory)].slice(0, MAX_FOLDERS_ABOVE + 1);
  const top = above.findIndex((folder) => isRepositoryTop(sources, folder));
  return top < 0 ? above : above.slice(0, top + 1);
}

export function isRepositoryTop(sources: SourceReader, folder: string): boolean {
  return !!sources.stat(path.join(folder, ".git"));
}

/** Whether a folder lies among a repository's `modules`, and is not the example or test of one. */
export function isAmongModules(sources: SourceReader, directory: string): boolean {
  const folders = foldersUpFrom(sources, directory).slice(0, -1);
  const nearest = folders.find(
    (folder) => isModulesFolder(folder) || /^(examples?|tests?)$/.test(path.basename(folder)),
  );
  return nearest !== undefined && nearest !== directory && isModulesFolder(nearest);
}

/** The texts of those files in some folders whose names match. */
export function textsIn(sources: SourceReader, folders: readonly string[], names: RegExp): string[] {
  return folders.flatMap((folder) =>
    sources.list(folder).flatMap(({ name, kind }) => {
      const read =
        kind !== "directory" && names.test(name) ? sources.read(path.join(folder, name)) : undefined;
      return read?.status === "read" ? read.source.text : [];
    }),
  );
}
