import path from "node:path";
import type { HclFile } from "../hcl/ast.js";
import { parseHclJson } from "../hcl/json.js";
import { parseHcl } from "../hcl/parse.js";
import type { DirectoryEntry, FileStat, FileSystem } from "../host/host.js";
import { SourceFile } from "../text/source.js";
import { decodeSource } from "./decode.js";
import type { ReadResult, SourceReader } from "./evaluate/scope.js";

const MAX_FILE_MEGABYTES = 16;

interface Listing {
  readonly entries: readonly DirectoryEntry[];
  readonly cause?: string;
}

/** The current text of files: unsaved text where there is some, and else what is on disk. */
export class Sources implements SourceReader {
  readonly #files: FileSystem;
  readonly #realPaths = new Map<string, string>();
  readonly #stats = new Map<string, FileStat | undefined>();
  /** Current while `stat` is the object in `#stats`. A stale entry stays, in case the text is the same. */
  readonly #reads = new Map<string, { readonly stat: FileStat | undefined; readonly read: ReadResult }>();
  readonly #listings = new Map<string, Listing>();
  readonly #overlays = new Map<string, SourceFile>();
  readonly #parsed = new WeakMap<SourceFile, HclFile>();
  #version = 0;

  constructor(files: FileSystem) {
    this.#files = files;
  }

  /** Rises whenever anything that was read may have changed. */
  get version(): number {
    return this.#version;
  }

  /** The `SourceFile` has the real path, and stays the same object until its text changes. */
  read(file: string): ReadResult {
    const real = this.realPath(file);
    const overlay = this.#overlays.get(real);
    return overlay ? { status: "read", source: overlay } : this.#readDisk(real);
  }

  parse(source: SourceFile): HclFile {
    let parsed = this.#parsed.get(source);
    if (!parsed) {
      const jsonKind = /\.(tf|tofu)\.json$/.test(source.path) ? "module" : "variables";
      parsed = source.path.endsWith(".json") ? parseHclJson(source, jsonKind) : parseHcl(source);
      this.#parsed.set(source, parsed);
    }
    return parsed;
  }

  stat(file: string): FileStat | undefined {
    const real = this.realPath(file);
    const overlay = this.#overlays.get(real);
    return this.#statDisk(real) ?? (overlay && { kind: "file", size: overlay.text.length, modified: 0 });
  }

  /** With unsaved files that belong there. Empty when the folder cannot be read. */
  list(directory: string): DirectoryEntry[] {
    const real = this.realPath(directory);
    const entries = [...this.#listing(real).entries];
    for (const file of this.#overlays.keys()) {
      if (path.dirname(file) !== real) continue;
      const name = path.basename(file);
      if (!entries.some((entry) => entry.name === name)) entries.push({ name, kind: "file" });
    }
    return entries;
  }

  fileNames(directory: string): string[] {
    return this.list(directory).flatMap(({ name, kind }) => (kind === "directory" ? [] : name));
  }

  /** Why a folder cannot be read, if it cannot. */
  listingFailure(directory: string): string | undefined {
    return this.list(directory).length > 0 ? undefined : this.#listing(this.realPath(directory)).cause;
  }

  /** Also resolves the folders above a file that does not exist yet. */
  realPath(file: string): string {
    let real = this.#realPaths.get(file);
    if (real === undefined) this.#realPaths.set(file, (real = this.#resolve(file)));
    return real;
  }

  /** Puts an editor's text in place of a file's; undefined goes back to the disk. */
  setOverlay(file: string, text: string | undefined): void {
    const real = this.realPath(file);
    const before = this.read(real);
    if (text === undefined) {
      if (this.#overlays.delete(real)) this.invalidate(real);
      return;
    }
    const previous = before.status === "read" ? before.source : undefined;
    const next = previous?.text === text ? previous : new SourceFile(real, text, previous?.hasByteOrderMark);
    this.#overlays.set(real, next);
    if (next !== previous) this.#version++;
  }

  /** Reads a file, or all that is under a folder, from the disk again. */
  invalidate(changed: string): void {
    const absolute = path.resolve(changed);
    // A symlink may have been redirected, so both its old and its new target count.
    const tops = [absolute, this.realPath(changed), this.#resolve(changed)];
    const isAffected = (file: string) => isAtOrUnder(file, tops);
    for (const [file, real] of this.#realPaths) {
      if (isAffected(file) || isAffected(real)) this.#realPaths.delete(file);
    }
    for (const cache of [this.#stats, this.#listings]) {
      for (const file of cache.keys()) if (isAffected(file)) cache.delete(file);
    }
    this.#listings.delete(this.realPath(path.dirname(absolute)));
    for (const top of tops) this.#listings.delete(path.dirname(top));
    this.#version++;
  }

  /** Whether a change at a path can touch anything that was read. */
  dependsOn(changed: string): boolean {
    const tops = [path.resolve(changed), this.#resolve(changed)];
    const seen = [...this.#realPaths.keys(), ...this.#stats.keys()];
    return (
      tops.some((top) => this.#listings.has(path.dirname(top))) ||
      seen.some((file) => isAtOrUnder(file, tops))
    );
  }

  /** Looks on disk for changes that nobody announced, and returns the changed paths. */
  revalidate(): string[] {
    const changedFiles = [...this.#stats]
      .filter(([file, stat]) => stampOf(stat) !== stampOf(this.#files.stat(file)))
      .map(([file]) => file);
    const changedNames = [...this.#listings].flatMap(([directory, { entries }]) => {
      const before = new Set(entries.map(({ name }) => name));
      const after = new Set(this.#listDisk(directory).entries.map(({ name }) => name));
      return [...before, ...after]
        .filter((name) => before.has(name) !== after.has(name))
        .map((name) => path.join(directory, name));
    });
    const changed = [...new Set([...changedFiles, ...changedNames])];
    for (const file of changed) this.invalidate(file);
    return changed;
  }

  #resolve(file: string): string {
    const absolute = path.resolve(file);
    const parent = path.dirname(absolute);
    if (parent === absolute || this.#files.stat(absolute)) return this.#files.realPath(absolute);
    return path.join(this.#resolve(parent), path.basename(absolute));
  }

  #readDisk(real: string): ReadResult {
    const cached = this.#reads.get(real);
    const stat = this.#statDisk(real);
    if (cached && cached.stat === stat) return cached.read;
    const fresh = this.#load(real, stat);
    const read = cached && isSameText(cached.read, fresh) ? cached.read : fresh;
    this.#reads.set(real, { stat, read });
    return read;
  }

  #statDisk(real: string): FileStat | undefined {
    if (!this.#stats.has(real)) this.#stats.set(real, this.#files.stat(real));
    return this.#stats.get(real);
  }

  #listing(real: string): Listing {
    let listing = this.#listings.get(real);
    if (!listing) this.#listings.set(real, (listing = this.#listDisk(real)));
    return listing;
  }

  #load(real: string, stat: FileStat | undefined): ReadResult {
    const unreadable = (cause: string) => ({ status: "unreadable", cause }) as const;
    if (!stat) return { status: "missing" };
    if (stat.kind === "directory") return unreadable("it is a folder");
    if (stat.kind === "other") return unreadable("it is a device, pipe or socket, not a regular file");
    if (stat.size > MAX_FILE_MEGABYTES * 2 ** 20) return unreadable(`it is over ${MAX_FILE_MEGABYTES} MB`);
    try {
      const decoded = decodeSource(this.#files.read(real));
      if ("cause" in decoded) return unreadable(decoded.cause);
      return { status: "read", source: new SourceFile(real, decoded.text, decoded.hasByteOrderMark) };
    } catch (error) {
      return unreadable(causeOf(error));
    }
  }

  #listDisk(directory: string): Listing {
    try {
      return { entries: this.#files.list(directory) };
    } catch (error) {
      return { entries: [], cause: causeOf(error) };
    }
  }
}

function isAtOrUnder(file: string, tops: readonly string[]): boolean {
  return tops.some((top) => file.startsWith(top) && (file === top || file[top.length] === path.sep));
}

function stampOf(stat: FileStat | undefined): string {
  // A folder's time changes with its entries, which are compared by name.
  return stat?.kind === "file" ? `${stat.size} ${stat.modified}` : (stat?.kind ?? "missing");
}

function isSameText(a: ReadResult, b: ReadResult): boolean {
  if (a.status !== "read" || b.status !== "read") return false;
  return a.source.text === b.source.text && a.source.hasByteOrderMark === b.source.hasByteOrderMark;
}

/** Node writes `EACCES: permission denied, open 'PATH'`, and the path is shown anyway. */
function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}
