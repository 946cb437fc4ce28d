import path from "node:path";
import type { Host } from "../host/host.js";
import { errorMessage } from "../text/errors.js";
import { asFields, type Fields } from "../text/json.js";
import { parseJson } from "./format/bytes.js";
import { digestOf, digestOfText } from "./format/digest.js";
import { readIfPresent } from "./format/folder.js";
import { MAX_INDEX_BYTES } from "./format/index-file.js";

const DEFAULT_MAX_MEGABYTES = 512;
const SECTIONS = ["blobs", "records", "unpacked"];

/**
 * Shared between processes without locks: every write is atomic, a blob is named by its digest and checked when read,
 * and whatever is missing or damaged counts as a miss. Keys are stored only as hashes, since a URL can hold a token.
 */
export class DiskCache {
  private readonly root: string;
  private readonly maxBytes: number;
  private bytesUntilTrim = 0;

  constructor(private readonly host: Host) {
    this.root = path.join(findCacheFolder(host), "charts-v1");
    const megabytes = Number(host.env["TFHELM_CACHE_MAX_MB"]);
    this.maxBytes = (megabytes > 0 ? megabytes : DEFAULT_MAX_MEGABYTES) * 2 ** 20;
  }

  /** Empty on a miss. */
  readRecord(key: string): Fields {
    const bytes = readIfPresent(this.host.files, this.recordPath(key));
    return asFields(bytes && parseJson(bytes));
  }

  writeRecord(key: string, record: Fields): Promise<void> {
    return this.writeIfPossible(this.recordPath(key), Buffer.from(JSON.stringify(record)));
  }

  hasBlob(digest: string): boolean {
    return this.host.files.stat(this.blobPath(digest)) !== undefined;
  }

  async readBlob(digest: string): Promise<Uint8Array | undefined> {
    const bytes = readIfPresent(this.host.files, this.blobPath(digest), MAX_INDEX_BYTES);
    return bytes && (await digestOf(bytes)) === digest ? bytes : undefined;
  }

  writeBlob(digest: string, bytes: Uint8Array): Promise<void> {
    return this.writeIfPossible(this.blobPath(digest), bytes);
  }

  removeBlob(digest: string): Promise<void> {
    return this.discard(this.blobPath(digest));
  }

  /** Puts files of an archive where other programs can open them, and gives their folder. Rejects if it cannot. */
  async unpack(digest: string, files: Iterable<readonly [string, Uint8Array]>): Promise<string> {
    const folder = path.join(this.root, "unpacked", digest.slice(0, 24));
    for (const [name, bytes] of files) {
      const file = path.join(folder, name);
      const present = readIfPresent(this.host.files, file);
      if (!present || Buffer.compare(present, bytes) !== 0) await this.write(file, bytes, folder);
    }
    return folder;
  }

  private blobPath(digest: string): string {
    return path.join(this.root, "blobs", digest);
  }

  private recordPath(key: string): string {
    return path.join(this.root, "records", digestOfText(key));
  }

  /** A full or read-only disk costs only the caching. */
  private async writeIfPossible(file: string, bytes: Uint8Array): Promise<void> {
    try {
      if (bytes.length <= this.maxBytes) await this.write(file, bytes, file);
    } catch (error) {
      this.host.log(errorMessage(error));
    }
  }

  private async write(file: string, bytes: Uint8Array, item: string): Promise<void> {
    await this.host.files.write(file, bytes).catch((cause: unknown) => {
      throw new Error(`The chart cache in ${this.root} cannot be written: ${errorMessage(cause)}`, { cause });
    });
    this.bytesUntilTrim -= bytes.length;
    if (this.bytesUntilTrim >= 0) return;
    // Trimming leaves a tenth free, so the folder is measured again only when that is used up.
    this.bytesUntilTrim = this.maxBytes / 10;
    await this.trim(this.maxBytes - this.bytesUntilTrim, item);
  }

  /** Removes the oldest items, among them what a killed process left behind. */
  private async trim(targetBytes: number, spared: string): Promise<void> {
    const items = SECTIONS.flatMap((section) => this.children(path.join(this.root, section)))
      .map((item) => ({ item, size: this.sizeOf(item), modified: this.host.files.stat(item)?.modified ?? 0 }))
      .sort((a, b) => a.modified - b.modified);
    let total = items.reduce((sum, { size }) => sum + size, 0);
    for (const { item, size } of items) {
      if (total <= targetBytes) return;
      if (item === spared) continue;
      await this.discard(item);
      total -= size;
    }
  }

  private sizeOf(item: string): number {
    const stat = this.host.files.stat(item);
    if (stat?.kind !== "directory") return stat?.size ?? 0;
    return this.children(item).reduce((sum, child) => sum + this.sizeOf(child), 0);
  }

  private children(folder: string): string[] {
    try {
      const entries = this.host.files.list(folder).filter((entry) => entry.kind !== "symlink");
      return entries.map((entry) => path.join(folder, entry.name));
    } catch {
      // Not made yet, or another process has just removed it.
      return [];
    }
  }

  private discard(item: string): Promise<void> {
    return this.host.files.removeTree(item).catch((error: unknown) => this.host.log(String(error)));
  }
}

function findCacheFolder({ env, platform, homeDirectory }: Host): string {
  if (env["TFHELM_CACHE_DIR"]) return path.resolve(env["TFHELM_CACHE_DIR"]);
  if (env["XDG_CACHE_HOME"]) return path.join(env["XDG_CACHE_HOME"], "tfhelm");
  if (platform === "darwin") return path.join(homeDirectory, "Library", "Caches", "tfhelm");
  if (platform !== "win32") return path.join(homeDirectory, ".cache", "tfhelm");
  return path.join(env["LOCALAPPDATA"] || path.join(homeDirectory, "AppData", "Local"), "tfhelm", "Cache");
}
