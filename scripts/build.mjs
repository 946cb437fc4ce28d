// Builds dist/. A bundle that fails leaves its last good file in place and does not stop the others.
import { readFile } from "node:fs/promises";
import { bundle, writeOutput } from "./build/bundle.mjs";
import { bundleWithLazyPackages } from "./build/lazy-packages.mjs";
import { renderNotices } from "./build/notices.mjs";

const results = await Promise.allSettled([
  bundleProgram(),
  bundleHclWorker(),
  bundleWithLazyPackages(["vscode-languageclient"], {
    entryPoints: ["client/src/extension.ts"],
    outfile: "dist/extension.cjs",
  }),
]);

const failures = results.filter((result) => result.status === "rejected");
if (failures.length === 0) {
  const inputs = results.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
  await writeOutput("dist/THIRD-PARTY-NOTICES.txt", await renderNotices(inputs));
} else {
  // esbuild has printed its own errors.
  for (const { reason } of failures) if (!reason.errors) console.error(reason);
  process.exitCode = 1;
}

async function bundleProgram() {
  const inputs = await bundleWithLazyPackages(["ajv", "re2js", "tar", "undici", "vscode-languageserver"], {
    entryPoints: ["server/src/cli/main.ts"],
    outfile: "dist/program.cjs",
    // The launcher offers `require` alone.
    supported: { "dynamic-import": false },
  });
  await bundle({
    entryPoints: ["server/src/cli/launch.ts"],
    banner: { js: "#!/usr/bin/env node" },
    outfile: "dist/tfhelm.cjs",
  });
  return inputs;
}

async function bundleHclWorker() {
  // hcl2json reads ../main.wasm.gz relative to the file that holds it.
  await writeOutput("dist/main.wasm.gz", await readFile("node_modules/@cdktf/hcl2json/main.wasm.gz"));
  return bundle({
    entryPoints: ["server/src/host/hcl-worker.ts"],
    outfile: "dist/workers/hcl.cjs",
    // Go's glue requires this module, which does not exist, only on very old versions of Node.
    external: ["performance"],
  });
}
