import { defineConfig } from "vitest/config";

// These tests need tfhelm.vsix, and code-server and chromium on PATH or in CODE_SERVER and CHROMIUM.
export default defineConfig({
  test: {
    include: ["test/editor/**/*.test.ts"],
    globalSetup: "test/editor/driver/code-server.ts",
    // One editor at a time is as much as a small machine runs well.
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000, interval: 250 } },
  },
});
