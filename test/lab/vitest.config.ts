import { defineConfig } from "vitest/config";

// These tests need the programs and the cluster of scripts/lab: run `scripts/lab up` and `eval "$(scripts/lab env)"`.
export default defineConfig({
  test: {
    include: ["test/lab/**/*.test.ts"],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
