import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import { errorCause } from "../text/errors.js";
import type { FileStat, FileSystem } from "./host.js";

/** What Linux resolves `/dev/stdin` and a shell's `<(…)` to. No such path exists. */
const UNNAMED_PIPE = /^\/proc\/\d+\/fd\/\w+:\[\d+\]$/;

export const nodeFiles: FileSystem = {
  stat(file) {
    try {
      const stats = fs.statSync(file, { throwIfNoEntry: false });
      return stats && { kind: kindOf(stats), size: stats.size, modified: stats.mtimeMs };
    } catch {
      // A symlink loop, a file in place of a folder, or no permission.
      return undefined;
    }
  },

  list(directory) {
    try {
      return fs
        .readdirSync(directory, { withFileTypes: true })
        .map((entry) => ({ name: entry.name, kind: entry.isSymbolicLink() ? "symlink" : kindOf(entry) }));
    } catch (error) {
      throw withoutPath(error);
    }
  },

  read: (file) => fs.readFileSync(file),

  realPath(file) {
    try {
      const real = fs.realpathSync(file);
      return UNNAMED_PIPE.test(real) ? file : real;
    } catch {
      return file;
    }
  },

  whyReadOnly,

  async write(file, content) {
    const obstacle = whyReadOnly(file);
    if (obstacle) throw new Error(obstacle);
    await fs.promises.mkdir(path.dirname(file), { recursive: true });
    try {
      await writeFileAtomic(file, Buffer.from(content));
    } catch (error) {
      throw withoutPath(error);
    }
  },

  remove: (file) => fs.promises.rm(file, { force: true }),

  removeTree: (item) => fs.promises.rm(item, { force: true, recursive: true }),
};

/** A rename replaces even a read-only file, and needs the right to write to its folder. */
function whyReadOnly(file: string): string | undefined {
  if (!fs.existsSync(file)) return undefined;
  if (!isWritable(file)) return "it is read-only";
  return isWritable(path.dirname(nodeFiles.realPath(file))) ? undefined : "its folder is read-only";
}

function isWritable(item: string): boolean {
  try {
    fs.accessSync(item, fs.constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function withoutPath(error: unknown): Error {
  return new Error(errorCause(error), { cause: error });
}

function kindOf(entry: fs.Stats | fs.Dirent): FileStat["kind"] {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "directory" : "other";
}
