// The program's entry point. Compiling the bundles is much of a start, so the build keeps V8's code for them.
import { createHash } from "node:crypto";
import fs from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import { Script } from "node:vm";

const exportsByFile = new Map<string, unknown>();

/** As `require`, which takes no cached code before Node 22. */
function load(file: string): unknown {
  if (exportsByFile.has(file)) return exportsByFile.get(file);
  const source = fs.readFileSync(file);
  const script = new Script(Module.wrap(source.toString()), {
    filename: file,
    cachedData: cachedCode(file, source),
  });
  const folder = path.dirname(file);
  const nodeRequire = createRequire(file);
  const require = (name: string): unknown =>
    name.startsWith("./") ? load(path.join(folder, name)) : nodeRequire(name);
  const module = { exports: {} };
  script.runInThisContext()(module.exports, require, module, file, folder);
  exportsByFile.set(file, module.exports);
  return module.exports;
}

/** Code fits one build of Node and one source, of which V8 itself checks only the length. */
function cachedCode(file: string, source: Buffer): Buffer | undefined {
  const cacheFile = `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
  if (!fs.existsSync(cacheFile)) return undefined;
  const cache = fs.readFileSync(cacheFile);
  const digest = createHash("sha1").update(source).digest();
  // The digest comes last, since V8 copies code that does not start on a word boundary.
  return digest.equals(cache.subarray(-digest.length)) ? cache.subarray(0, -digest.length) : undefined;
}

load(path.join(__dirname, "program.cjs"));
