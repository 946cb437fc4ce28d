import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These need programs beyond Node, so they have configurations of their own.
    exclude: ["test/editor/**", "test/lab/**"],
    alias: { vscode: fileURLToPath(new URL("test/client/fake-vscode.ts", import.meta.url)) },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    isolate: false,
  },
});
