// The program's entry point.
import { createRequire } from "node:module";
import path from "node:path";
import { compileBundle } from "./code-cache.js";

const exportsByFile = new Map<string, unknown>();

/** As `require`, which takes no cached code before Node 22, and since then caches little of it. */
function load(file: string): unknown {
  if (exportsByFile.has(file)) return exportsByFile.get(file);
  const folder = path.dirname(file);
  const nodeRequire = createRequire(file);
  const require = (name: string): unknown =>
    name.startsWith("./") ? load(path.join(folder, name)) : nodeRequire(name);
  const module = { exports: {} };
  compileBundle(file).runInThisContext()(module.exports, require, module, file, folder);
  exportsByFile.set(file, module.exports);
  return module.exports;
}

load(path.join(__dirname, "program.cjs"));
