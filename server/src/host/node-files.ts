import fs from "node:fs";
import path from "node:path";
import writeFileAtomic from "write-file-atomic";
import type { FileStat, FileSystem } from "./host.js";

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

  list: (directory) =>
    fs
      .readdirSync(directory, { withFileTypes: true })
      .map((entry) => ({ name: entry.name, kind: entry.isSymbolicLink() ? "symlink" : kindOf(entry) })),

  read: (file) => fs.readFileSync(file),

  realPath(file) {
    try {
      return fs.realpathSync(file);
    } catch {
      return file;
    }
  },

  async write(file, content) {
    await fs.promises.mkdir(path.dirname(file), { recursive: true });
    await writeFileAtomic(file, Buffer.from(content));
  },

  remove: (file) => fs.promises.rm(file, { force: true }),

  removeTree: (item) => fs.promises.rm(item, { force: true, recursive: true }),
};

function kindOf(entry: fs.Stats | fs.Dirent): FileStat["kind"] {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "directory" : "other";
}
