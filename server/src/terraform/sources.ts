import path from "node:path";
import type { HclFile } from "../hcl/ast.js";
import { isJsonFile } from "../hcl/edit/layout.js";
import { syntaxOf } from "../hcl/edit/syntax.js";
import { parseHclJson } from "../hcl/json.js";
import type { DirectoryEntry, FileStat, FileSystem } from "../host/host.js";
import { isAtOrUnder } from "../host/paths.js";
import { SourceFile } from "../text/source.js";
import { type Listing, readListing, readSource, stampOf } from "./disk.js";
import type { ReadResult, SourceReader } from "./evaluate/scope.js";

/** Any text can be tried as a path, and one that is longer has no folders worth resolving. */
const MAX_PATH_LENGTH = 4096;

/** The current text of files: unsaved text where there is some, and else what is on disk. */
export class Sources implements SourceReader {
  readonly #files: FileSystem;
  readonly #realPaths = new Map<string, string>();
  readonly #stats = new Map<string, FileStat | undefined>();
  /** Current while `stat` is the object in `#stats`. A stale entry stays, in case the text is the same. */
  readonly #reads = new Map<string, { readonly stat: FileStat | undefined; readonly read: ReadResult }>();
  readonly #listings = new Map<string, Listing>();
  readonly #overlays = new Map<string, SourceFile>();
  readonly #parsedJson = new WeakMap<SourceFile, HclFile>();
  readonly #textListeners: ((before: SourceFile, after: SourceFile) => void)[] = [];
  readonly #layoutListeners: ((tops: readonly string[]) => void)[] = [];
  #version = 0;

  constructor(files: FileSystem) {
    this.#files = files;
  }

  /** Rises whenever anything that was read may have changed. */
  get version(): number {
    return this.#version;
  }

  /** Calls back when one file gets other text, and all else stays as it is. */
  onTextChange(listener: (before: SourceFile, after: SourceFile) => void): void {
    this.#textListeners.push(listener);
  }

  /** Calls back when anything at or under some paths may have come, gone or changed. */
  onLayoutChange(listener: (tops: readonly string[]) => void): void {
    this.#layoutListeners.push(listener);
  }

  /** The `SourceFile` has the real path, and stays the same object until its text changes. */
  read(file: string): ReadResult {
    const real = this.realPath(file);
    const overlay = this.#overlays.get(real);
    return overlay ? { status: "read", source: overlay } : this.#readDisk(real);
  }

  isCurrent(source: SourceFile): boolean {
    const read = this.read(source.path);
    return read.status === "read" && read.source === source;
  }

  /** The files that have unsaved text, by real path. */
  get overlays(): ReadonlyMap<string, SourceFile> {
    return this.#overlays;
  }

  parse(source: SourceFile): HclFile {
    if (!isJsonFile(source)) return syntaxOf(source);
    let parsed = this.#parsedJson.get(source);
    if (!parsed) {
      const jsonKind = /\.(tf|tofu)\.json$/.test(source.path) ? "module" : "variables";
      parsed = parseHclJson(source, jsonKind);
      this.#parsedJson.set(source, parsed);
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
    const { byName } = this.#listing(real);
    const entries = [...byName.values()];
    for (const file of this.#overlays.keys()) {
      if (path.dirname(file) !== real) continue;
      const name = path.basename(file);
      if (!byName.has(name)) entries.push({ name, kind: "file" });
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
    if (real === undefined)
      this.#realPaths.set(
        file,
        (real = this.#isListedAsReal(file) ? path.resolve(file) : this.#resolve(file)),
      );
    return real;
  }

  /** Puts an editor's text in place of a file's; undefined goes back to the disk. */
  setOverlay(file: string, text: string | undefined): void {
    const real = this.realPath(file);
    if (text === undefined) {
      if (this.#overlays.delete(real)) this.invalidate(real);
      return;
    }
    const before = this.read(real);
    const previous = before.status === "read" ? before.source : undefined;
    const next = previous?.text === text ? previous : new SourceFile(real, text, previous?.hasByteOrderMark);
    this.#replaceOverlay(real, next);
  }

  /** Computes something on other text for some files. Afterwards they are the very objects that they were. */
  withTexts<T>(texts: ReadonlyMap<string, string>, compute: () => T): T {
    const before = [...texts.keys()]
      .map((file) => this.realPath(file))
      .map((real) => ({ real, overlay: this.#overlays.get(real) }));
    try {
      for (const [file, text] of texts) this.setOverlay(file, text);
      return compute();
    } finally {
      for (const { real, overlay } of before) this.#replaceOverlay(real, overlay);
    }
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
    this.#layoutChanged([...tops, path.join(this.realPath(path.dirname(absolute)), path.basename(absolute))]);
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
    const changedNames = [...this.#listings].flatMap(([directory, { byName: before }]) => {
      const after = readListing(this.#files, directory).byName;
      return [...before.keys(), ...after.keys()]
        .filter((name) => before.has(name) !== after.has(name))
        .map((name) => path.join(directory, name));
    });
    const changed = [...new Set([...changedFiles, ...changedNames])];
    for (const file of changed) this.invalidate(file);
    return changed;
  }

  #replaceOverlay(real: string, overlay: SourceFile | undefined): void {
    const before = this.read(real);
    if (overlay) this.#overlays.set(real, overlay);
    else this.#overlays.delete(real);
    const after = this.read(real);
    if (before.status !== "read" || after.status !== "read") return this.#layoutChanged([real]);
    if (before.source === after.source) return;
    this.#version++;
    for (const listener of this.#textListeners) listener(before.source, after.source);
  }

  #layoutChanged(tops: readonly string[]): void {
    this.#version++;
    for (const listener of this.#layoutListeners) listener(tops);
  }

  /** Spares a system call for each folder above, where a listing of a real folder shows that this is no link. */
  #isListedAsReal(file: string): boolean {
    const name = path.basename(file);
    const entry = this.#listings.get(path.dirname(file))?.byName.get(name);
    return !!entry && entry.kind !== "symlink";
  }

  #resolve(file: string): string {
    const absolute = path.resolve(file);
    const parent = path.dirname(absolute);
    if (parent === absolute || this.#files.stat(absolute)) return this.#files.realPath(absolute);
    if (absolute.length > MAX_PATH_LENGTH) return absolute;
    return path.join(this.#resolve(parent), path.basename(absolute));
  }

  #readDisk(real: string): ReadResult {
    const cached = this.#reads.get(real);
    const stat = this.#statDisk(real);
    if (cached && cached.stat === stat) return cached.read;
    const fresh = readSource(this.#files, real, stat);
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
    if (!listing) this.#listings.set(real, (listing = readListing(this.#files, real)));
    return listing;
  }
}

function isSameText(a: ReadResult, b: ReadResult): boolean {
  if (a.status !== "read" || b.status !== "read") return false;
  return a.source.text === b.source.text && a.source.hasByteOrderMark === b.source.hasByteOrderMark;
}
