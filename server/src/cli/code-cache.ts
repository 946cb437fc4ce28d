import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import Module from "node:module";
import path from "node:path";
import { cachedDataVersionTag, setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** For each bundle. One installation can serve several versions of Node, and each update of VS Code brings another. */
const MAX_CACHES = 3;

/**
 * Compiling is half of a start, so the first start saves V8's code. It goes beside the bundle, where only those can
 * put code who could change the program itself. Where that is read-only, each start compiles.
 */
export function compileBundle(file: string): Script {
  const source = fs.readFileSync(file);
  const compile = (cachedData?: Buffer) =>
    new Script(Module.wrap(source.toString()), { filename: file, cachedData });
  // The tag stands for V8's version and flags. Of the source, V8 itself checks only the length.
  const cacheFile = `${file}.${process.version}-${process.arch}-${cachedDataVersionTag()}.cache`;
  const digest = createHash("sha1").update(source).digest();

  // The digest comes last, since V8 copies code that does not start on a word boundary.
  const cache = ifAble(() => fs.readFileSync(cacheFile));
  if (cache?.subarray(-digest.length).equals(digest)) return compile(cache.subarray(0, -digest.length));
  if (!isWritable(path.dirname(file))) return compile();

  // V8 would leave each function to its first call. The flag must be back before saving, as it is saved too.
  setFlagsFromString("--no-lazy");
  const script = compile();
  setFlagsFromString("--lazy");
  ifAble(() => save(cacheFile, Buffer.concat([script.createCachedData(), digest])));
  ifAble(() => removeOldCaches(file));
  return script;
}

function save(cacheFile: string, contents: Buffer): void {
  // Named as a cache, so that what a killed process leaves is removed in time.
  const partial = `${cacheFile}.${randomUUID()}.cache`;
  try {
    // V8 does not notice damage in the middle, which a power cut could leave without the flush.
    fs.writeFileSync(partial, contents, { flush: true });
    fs.renameSync(partial, cacheFile);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}

function removeOldCaches(file: string): void {
  const newestFirst = fs
    .readdirSync(path.dirname(file))
    .map((name) => path.join(path.dirname(file), name))
    .filter((other) => other.startsWith(`${file}.`) && other.endsWith(".cache"))
    .toSorted((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const old of newestFirst.slice(MAX_CACHES)) fs.rmSync(old);
}

function isWritable(folder: string): boolean {
  return (
    ifAble(() => {
      fs.accessSync(folder, fs.constants.W_OK);
      return true;
    }) ?? false
  );
}

/** The cache only saves time, so no failure of it is worth a word. */
function ifAble<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
