import path from "node:path";
import type { FileSystem } from "./host.js";

/** With forward slashes on every system. Empty for the folder itself. */
export function relativePath(from: string, to: string): string {
  return withForwardSlashes(path.relative(from, to));
}

export function withForwardSlashes(file: string): string {
  return file.replaceAll(path.sep, "/");
}

/** A folder is inside itself. */
export function isInside(file: string, directory: string): boolean {
  if (!file.startsWith(directory)) return false;
  return file === directory || file[directory.length] === path.sep || directory.endsWith(path.sep);
}

export function* ancestors(directory: string): Generator<string> {
  for (let current = directory; ; current = path.dirname(current)) {
    yield current;
    if (current === path.dirname(current)) return;
  }
}

export function repositoryRoot(files: Pick<FileSystem, "stat">, directory: string): string | undefined {
  return [...ancestors(directory)].find((candidate) => files.stat(path.join(candidate, ".git")));
}

export function isAtOrUnder(file: string, tops: readonly string[]): boolean {
  return tops.some((top) => isInside(file, top));
}
