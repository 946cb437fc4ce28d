import path from "node:path";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { ChartError } from "../lookup.js";
import { pause } from "./pause.js";

/** Helm's own limit on an unpacked chart. */
export const MAX_CHART_BYTES = 100 * 2 ** 20;
export const MAX_ENTRIES = 50_000;
const SLICE_BYTES = 2 ** 20;

/** One budget covers a chart and the archives nested in it. */
export interface UnpackBudget {
  remaining: number;
}

/** Unpacks a chart archive in memory. Names lose the top folder, and none can lead out of the chart. */
export async function unpackArchive(
  archive: Uint8Array,
  label: string,
  budget: UnpackBudget = { remaining: MAX_CHART_BYTES },
): Promise<Map<string, Uint8Array>> {
  const tarball = await decompress(archive, label, budget);
  const files = new Map<string, Uint8Array>();
  for (const [written, content] of await readTarball(tarball, label)) {
    const [, ...parts] = written.split(/[\\/]/);
    const name = path.posix.normalize(parts.join("/"));
    // macOS puts a "._" companion beside the top folder.
    if (name === "." && written.startsWith("._")) continue;
    if (/^(\/|[a-z]:|\.\.?(\/|$))/i.test(name))
      throw broken(label, "holds a path outside the chart's folder");
    files.set(name, content);
  }
  return files;
}

async function decompress(archive: Uint8Array, label: string, budget: UnpackBudget): Promise<Buffer> {
  try {
    const options = { maxOutputLength: Math.max(budget.remaining, 1), chunkSize: 2 ** 18 };
    const tarball = await promisify(zlib.gunzip)(archive, options);
    budget.remaining -= tarball.length;
    return tarball;
  } catch (error) {
    if (!(error instanceof Error && "code" in error && error.code === "ERR_BUFFER_TOO_LARGE")) {
      throw broken(label, "is cut short or is not a gzip file");
    }
    throw new ChartError(
      "too-large",
      `The archive of ${label} unpacks to more than ${MAX_CHART_BYTES / 2 ** 20} MiB.`,
    );
  }
}

async function readTarball(tarball: Buffer, label: string): Promise<[string, Uint8Array][]> {
  const { Header, Parser } = await import("tar");
  // The parser would undo a second layer of compression by itself, outside the budget.
  const isCompressed = ["1f8b", "28b52ffd"].some((magic) => tarball.toString("hex", 0, 4).startsWith(magic));
  const entries: [string, Uint8Array][] = [];
  let count = 0;
  let isDamaged = false;
  let hasEnded = false;
  try {
    if (isCompressed || !new Header(tarball).cksumValid) throw new Error("not a tar file");
    const parser = new Parser({
      strict: true,
      onReadEntry(entry) {
        count++;
        // Links are never followed.
        if (!["File", "OldFile", "ContiguousFile"].includes(entry.type)) return entry.resume();
        const chunks: Buffer[] = [];
        entry.on("end", () => entries.push([entry.path, Buffer.concat(chunks)]));
        entry.on("data", (chunk) => chunks.push(chunk));
      },
    });
    parser.on("error", () => (isDamaged = true));
    parser.on("eof", () => (hasEnded = true));
    for (let offset = 0; offset < tarball.length; offset += SLICE_BYTES) {
      // The parser would hoard whatever follows the end mark.
      if (hasEnded || count > MAX_ENTRIES) break;
      parser.write(tarball.subarray(offset, offset + SLICE_BYTES));
      await pause();
    }
    parser.end();
  } catch {
    isDamaged = true;
  }
  if (count > MAX_ENTRIES)
    throw new ChartError("too-large", `The archive of ${label} holds more than ${MAX_ENTRIES} files.`);
  if (isDamaged) throw broken(label, "is not a whole tar file");
  return entries;
}

function broken(label: string, fault: string): ChartError {
  return new ChartError("broken-archive", `The archive of ${label} ${fault}.`);
}
