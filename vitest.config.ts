import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These need programs beyond Node, so they have configurations of their own.
    exclude: ["test/editor/**", "test/lab/**"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    isolate: false,
  },
});
