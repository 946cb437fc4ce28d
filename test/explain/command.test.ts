import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { CLI, environment } from "../cli/run.js";
import { folderWith } from "../support/folder.js";
import { errorOf } from "./support.js";

const KNOWN = errorOf("context deadline exceeded");

test.each([
  ["a known error", KNOWN, 0, /^Error: The release did not become ready in time\n/],
  ["UTF-16", Buffer.from(`\uFEFF${KNOWN}`, "utf16le"), 0, /Release: helm_release\.app\n/],
  [
    "an unknown error beside it",
    KNOWN + errorOf("the moon is full"),
    1,
    /^Error 1 of 2.*Unknown error 2 of 2/s,
  ],
  ["no error", "Apply complete!", 1, /found no error/],
  ["nothing", "", 2, /2>&1 \| tfhelm explain -/],
])("explain - with %s", (_, input, status, text) => {
  const cwd = folderWith();
  const run = spawnSync(process.execPath, [CLI, "explain", "-"], {
    cwd,
    input,
    env: environment(cwd),
    encoding: "utf8",
  });
  expect(run.status).toBe(status);
  expect(status === 2 ? run.stderr : run.stdout).toMatch(text);
});
