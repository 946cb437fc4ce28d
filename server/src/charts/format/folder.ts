import path from "node:path";
import type { FileStat, FileSystem } from "../../host/host.js";
import { ChartError } from "../lookup.js";
import { MAX_CHART_BYTES, MAX_ENTRIES } from "./archive.js";
import { decodeText } from "./bytes.js";
import { parseHelmignore } from "./helmignore.js";
import { pause } from "./pause.js";

const ENTRIES_PER_PAUSE = 500;

/** The files that Helm would load from a chart's folder, by their names in the chart. Follows symlinks, as Helm does. */
export async function listChartFolder(files: FileSystem, root: string): Promise<Map<string, FileStat>> {
  const ignores = parseHelmignore(
    decodeText(readIfPresent(files, path.join(root, ".helmignore")) ?? new Uint8Array()),
  );
  const found = new Map<string, FileStat>();
  let visited = 0;
  let bytes = 0;

  async function visit(prefix: string, ancestors: readonly string[]): Promise<void> {
    const folder = path.join(root, prefix);
    const real = files.realPath(folder);
    if (ancestors.includes(real)) return;
    for (const entry of listFolder(files, folder)) {
      if (++visited > MAX_ENTRIES)
        throw new ChartError("too-large", `${root} holds more than ${MAX_ENTRIES} files.`);
      if (visited % ENTRIES_PER_PAUSE === 0) await pause();
      const name = prefix + entry;
      const stat = files.stat(path.join(folder, entry));
      if (!stat || stat.kind === "other" || ignores(name, stat.kind)) continue;
      if (stat.kind === "file" && (bytes += stat.size) > MAX_CHART_BYTES)
        throw new ChartError("too-large", `${root} holds more than ${MAX_CHART_BYTES / 2 ** 20} MiB.`);
      if (stat.kind === "file") found.set(name, stat);
      else await visit(`${name}/`, [...ancestors, real]);
    }
  }

  await visit("", []);
  return found;
}

/** The names in a folder, sorted. */
export function listFolder(files: FileSystem, folder: string): string[] {
  try {
    return files
      .list(folder)
      .map((entry) => entry.name)
      .sort();
  } catch {
    throw new ChartError("unreadable", `The folder ${folder} cannot be read.`);
  }
}

export function readFile(files: FileSystem, file: string, maxBytes = MAX_CHART_BYTES): Uint8Array {
  const stat = files.stat(file);
  if (stat && stat.size > maxBytes) {
    throw new ChartError("too-large", `${file} is larger than ${maxBytes / 2 ** 20} MiB.`);
  }
  const bytes = readIfPresent(files, file, maxBytes);
  if (!bytes) throw new ChartError("unreadable", `The file ${file} cannot be read.`);
  return bytes;
}

/** Undefined for anything but a readable regular file within the limit. */
export function readIfPresent(
  files: FileSystem,
  file: string,
  maxBytes = MAX_CHART_BYTES,
): Uint8Array | undefined {
  const stat = files.stat(file);
  try {
    return stat?.kind === "file" && stat.size <= maxBytes ? files.read(file) : undefined;
  } catch {
    return undefined;
  }
}
