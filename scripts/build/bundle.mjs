import { mkdir } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";
import writeFileAtomic from "write-file-atomic";

/** esbuild copies a CommonJS package's exports in each file that imports it, and this one has hundreds. */
const wrapOnce = {
  name: "wrap-once",
  setup(build) {
    build.onResolve({ filter: /^vscode-languageserver$/ }, ({ path, kind, namespace }) =>
      kind === "import-statement" && namespace === "file" ? { path, namespace: "once" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "once" }, ({ path }) => ({
      contents: `export * from "${path}";`,
    }));
  },
};

/** Writes one bundle, and returns the paths of the files whose code it holds. */
export async function bundle(options) {
  const { outputFiles, metafile } = await build({
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    external: ["vscode"],
    // jsonc-parser's "main" is a UMD file whose requires a bundler cannot follow.
    mainFields: ["module", "main"],
    // Names stay, so that a stack trace in a bug report can be read.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    sourcemap: process.argv.includes("--sourcemap"),
    // The notices file holds the licences in full.
    legalComments: "none",
    logLevel: "warning",
    metafile: true,
    write: false,
    ...options,
    plugins: [wrapOnce, ...(options.plugins ?? [])],
  });
  for (const file of outputFiles) {
    await writeOutput(file.path, inAscii(file.text), file.text.startsWith("#!") ? 0o755 : 0o644);
  }
  return Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
}

/** esbuild leaves other characters in regular expressions, and one makes V8 keep two bytes for each of the text. */
function inAscii(code) {
  // In a raw template or after a backslash, an escape would mean something else.
  if (/(String\.raw`[^`]*|\\)\P{ASCII}/u.test(code)) return code;
  return code.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Replaces the file in one step, so that a program that starts during a build never reads half of it. */
export async function writeOutput(file, contents, mode = 0o644) {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFileAtomic(file, Buffer.from(contents), { mode, fsync: false });
}
