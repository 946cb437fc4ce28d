import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createHclChecker } from "../../server/src/host/hcl-checker.js";

const dist = mkdtempSync(join(tmpdir(), "tfhelm-checker-"));

beforeAll(async () => {
  copyFileSync("node_modules/@cdktf/hcl2json/main.wasm.gz", join(dist, "main.wasm.gz"));
  await build({
    entryPoints: {
      "workers/hcl": "server/src/host/hcl-worker.ts",
      checker: "server/src/host/hcl-checker.ts",
    },
    outdir: dist,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    external: ["performance"],
  });
});
afterAll(() => rmSync(dist, { recursive: true }));

test("gives each of several texts its own verdict, with the first error and its place", async () => {
  const texts = ["a = 1\n", 'a = 1\nb = "\\. \\."\n', 'a {}\na "b" {}\n'];
  expect(await Promise.all(texts.map(createHclChecker(dist)))).toEqual([
    { status: "valid" },
    {
      status: "invalid",
      message: 'Invalid escape sequence; The symbol "." is not a valid escape sequence selector.',
      line: 2,
      column: 6,
    },
    { status: "valid" },
  ]);
});

test("gives up on a text that never finishes", async () => {
  const check = createHclChecker(dist, { timeoutMilliseconds: 200, idleMilliseconds: 0 });
  expect(await check("a = 1e100000000\n")).toEqual({
    status: "undecided",
    reason: "HashiCorp's parser failed: no answer within 0.2 s",
  });
});

test("starts again after it has been idle", async () => {
  const check = createHclChecker(dist, { timeoutMilliseconds: 50_000, idleMilliseconds: 0 });
  await check("a = 1\n");
  await sleep(5);
  expect(await check("a =\n")).toMatchObject({ status: "invalid", line: 1 });
});

test("is undecided, each time, when the worker is missing", async () => {
  const verdict = { status: "undecided", reason: expect.stringContaining("hcl.cjs") };
  expect(await Promise.all(["", ""].map(createHclChecker(join(dist, "absent"))))).toEqual([verdict, verdict]);
});

test("keeps the process alive for an answer, but not while idle", () => {
  const script = `require("./checker.cjs")
    .createHclChecker(process.cwd(), { timeoutMilliseconds: 1e9, idleMilliseconds: 1e9 })("a = 1")
    .then(({ status }) => console.log(status))`;
  const options = { cwd: dist, encoding: "utf8", timeout: 50_000 } as const;
  expect(execFileSync(process.execPath, ["-e", script], options)).toBe("valid\n");
});
