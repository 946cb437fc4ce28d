import type { DirectoryEntry, FileStat, FileSystem } from "../host/host.js";
import { errorCause } from "../text/errors.js";
import { SourceFile } from "../text/source.js";
import { decodeSource } from "./decode.js";
import type { ReadResult } from "./evaluate/scope.js";

export const MAX_FILE_MEGABYTES = 16;

export interface Listing {
  readonly byName: ReadonlyMap<string, DirectoryEntry>;
  /** Why the folder cannot be read. */
  readonly cause?: string;
}

export function readSource(files: FileSystem, real: string, stat: FileStat | undefined): ReadResult {
  const unreadable = (cause: string) => ({ status: "unreadable", cause }) as const;
  if (!stat) return { status: "missing" };
  if (stat.kind === "directory") return unreadable("it is a folder");
  if (stat.kind === "other") return unreadable("it is a device, pipe or socket, not a regular file");
  if (stat.size > MAX_FILE_MEGABYTES * 2 ** 20) return unreadable(`it is over ${MAX_FILE_MEGABYTES} MB`);
  try {
    const decoded = decodeSource(files.read(real), real);
    if ("cause" in decoded) return unreadable(decoded.cause);
    return { status: "read", source: new SourceFile(real, decoded.text, decoded.hasByteOrderMark) };
  } catch (error) {
    return unreadable(errorCause(error));
  }
}

export function readListing(files: FileSystem, directory: string): Listing {
  try {
    return { byName: new Map(files.list(directory).map((entry) => [entry.name, entry])) };
  } catch (error) {
    return { byName: new Map(), cause: errorCause(error) };
  }
}

/** Changes when the file does. */
export function stampOf(stat: FileStat | undefined): string {
  // A folder's time changes with its entries, which are compared by name.
  return stat?.kind === "file" ? `${stat.size} ${stat.modified}` : (stat?.kind ?? "missing");
}
