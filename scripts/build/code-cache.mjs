import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import Module from "node:module";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { writeOutput } from "./bundle.mjs";

/** Saves V8's code for a bundle, followed by the digest of its source, as server/src/cli/launch.ts reads it. */
export async function writeCodeCache(file) {
  const source = await readFile(file);
  // V8 would leave each function to its first call. The flag must be back before saving, as it is saved too.
  setFlagsFromString("--no-lazy");
  const script = new Script(Module.wrap(source.toString()), { filename: file });
  setFlagsFromString("--lazy");
  const digest = createHash("sha1").update(source).digest();
  const cacheFile = `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
  await writeOutput(cacheFile, Buffer.concat([script.createCachedData(), digest]));
}
