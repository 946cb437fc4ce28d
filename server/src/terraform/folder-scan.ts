import path from "node:path";
import type { FileSystem } from "../host/host.js";
import { type Listing, readListing, readSource, stampOf } from "./disk.js";
import { isModuleFileName, moduleFileNames } from "./modules/file-names.js";
import { localSourcesIn } from "./modules/module-source.js";
import type { Sources } from "./sources.js";

/** What a search of a folder's text found. It holds none of that text. */
export interface FolderScan {
  /** Each folder that a file seems to name as a module's source. */
  readonly mentions: readonly { readonly file: string; readonly callee: string }[];
  /** The real paths that its symbolic links lead to. */
  readonly links: readonly string[];
  /** By name, of the module files on disk. */
  readonly stamps: ReadonlyMap<string, string>;
}

export function scanFolder(sources: Sources, files: FileSystem, directory: string): FolderScan {
  const { byName } = readListing(files, directory);
  const links = new Map(
    [...byName.values()]
      .filter(({ kind }) => kind === "symlink")
      .map(({ name }) => [name, sources.realPath(path.join(directory, name))]),
  );
  const stats = new Map(namesIn({ byName }).map((name) => [name, files.stat(path.join(directory, name))]));
  const unsavedNames = [...sources.overlays.keys()]
    .filter((file) => path.dirname(file) === directory)
    .map((file) => path.basename(file));
  const textOf = (file: string, name: string): string => {
    const unsaved = sources.overlays.get(links.get(name) ?? file);
    if (unsaved) return unsaved.text;
    const read = readSource(files, file, stats.get(name));
    return read.status === "read" ? read.source.text : "";
  };
  const mentions = moduleFileNames([...stats.keys(), ...unsavedNames]).flatMap((name) => {
    const file = path.join(directory, name);
    return localSourcesIn(textOf(file, name)).map((source) => ({
      file,
      callee: detached(path.resolve(directory, source)),
    }));
  });
  const stamps = new Map([...stats].map(([name, stat]) => [name, stampOf(stat)]));
  return { mentions, links: [...new Set(links.values())], stamps };
}

/** Whether the folder's module files on disk are as the scan saw them. */
export function isCurrent({ stamps }: FolderScan, files: FileSystem, directory: string): boolean {
  const names = namesIn(readListing(files, directory));
  return (
    names.length === stamps.size &&
    names.every((name) => stamps.get(name) === stampOf(files.stat(path.join(directory, name))))
  );
}

function namesIn({ byName }: Listing): string[] {
  return [...byName.values()].flatMap(({ name, kind }) =>
    kind !== "directory" && isModuleFileName(name) ? name : [],
  );
}

/** V8 keeps a whole text alive for as long as a slice of it lives. */
function detached(slice: string): string {
  return Buffer.from(slice).toString();
}
