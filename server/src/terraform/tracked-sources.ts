import type { HclFile } from "../hcl/ast.js";
import type { DirectoryEntry, FileStat } from "../host/host.js";
import type { SourceFile } from "../text/source.js";
import type { ReadResult, SourceReader } from "./evaluate/scope.js";
import type { Sources } from "./sources.js";

/** A view of the sources that notes each text that it hands out, to tell later whether an edit matters. */
export class TrackedSources implements SourceReader {
  readonly #seen = new Set<SourceFile>();

  constructor(private readonly sources: Sources) {}

  get isCurrent(): boolean {
    return [...this.#seen].every((source) => this.sources.isCurrent(source));
  }

  read(file: string): ReadResult {
    const read = this.sources.read(file);
    if (read.status === "read") this.#seen.add(read.source);
    return read;
  }

  parse(source: SourceFile): HclFile {
    return this.sources.parse(source);
  }

  stat(file: string): FileStat | undefined {
    return this.sources.stat(file);
  }

  list(directory: string): DirectoryEntry[] {
    return this.sources.list(directory);
  }

  fileNames(directory: string): string[] {
    return this.sources.fileNames(directory);
  }

  realPath(file: string): string {
    return this.sources.realPath(file);
  }
}
