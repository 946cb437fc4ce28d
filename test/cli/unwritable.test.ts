import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { requiring } from "../support/engine.js";
import { folderWith } from "../support/folder.js";
import { MIRROR, release } from "../upgrade/support.js";
import { CLI, environment, ESCAPED, UNESCAPED } from "./run.js";

const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;
const BLOCKS = release('"1.0.0"', '  set {\n    name  = "port"\n    value = 1\n  }\n');

/** A folder with some modes changed. Root may write anything, so a run as root first becomes nobody. */
function restricted(files: Record<string, string>, modes: Record<string, number>) {
  const root = folderWith(files);
  const names = [".", ...fs.readdirSync(root, { recursive: true, encoding: "utf8" })];
  if (isRoot) for (const name of names) fs.chownSync(path.join(root, name), NOBODY, NOBODY);
  for (const [name, mode] of Object.entries(modes)) fs.chmodSync(path.join(root, name), mode);
  onTestFinished(() => Object.keys(modes).forEach((name) => fs.chmodSync(path.join(root, name), 0o700)));
  // The checkout may be in a home folder that nobody else can enter.
  const program = folderWith();
  fs.cpSync(path.dirname(CLI), program, { recursive: true });
  fs.chmodSync(program, 0o755);
  const asNobody = `data:text/javascript,process.getuid() || process.setuid(${NOBODY})`;
  return {
    read: (name: string) => fs.readFileSync(path.join(root, name), "utf8"),
    run: (...args: string[]) =>
      spawnSync(process.execPath, ["--import", asNobody, path.join(program, path.basename(CLI)), ...args], {
        cwd: root,
        env: environment(root),
        encoding: "utf8",
      }),
  };
}

describe.skipIf(process.platform === "win32")("without the right to write", () => {
  test("--fix leaves a read-only file alone, and fixes the others", () => {
    const files = { "a/main.tf": UNESCAPED, "b/main.tf": UNESCAPED, "c/main.tf": UNESCAPED };
    const { run, read } = restricted(files, { "a/main.tf": 0o444, b: 0o555 });
    expect(run("check", "--fix", "--unsafe-fixes")).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("Fixed 1 finding."),
      stderr:
        "tfhelm: Cannot write a/main.tf: it is read-only.\ntfhelm: Cannot write b/main.tf: its folder is read-only.\n",
    });
    expect(Object.keys(files).map(read)).toEqual([UNESCAPED, UNESCAPED, ESCAPED]);
  });

  test("migrate and upgrade name the file, and change none", () => {
    const files = { ...MIRROR, "main.tf": BLOCKS, ...requiring(2) };
    const { run, read } = restricted(files, { "main.tf": 0o444 });
    const cause = expect.stringMatching(/main\.tf:? +This file cannot be written: it is read-only\./);
    expect(run("migrate")).toMatchObject({ status: 2, stdout: cause });
    expect(run("upgrade", "--chart", "app", "--to", "2.0.0")).toMatchObject({ status: 2, stderr: cause });
    expect([read("main.tf"), read("versions.tf")]).toEqual([BLOCKS, files["versions.tf"]]);
  });

  test("a message names the cause, and no temporary file", () => {
    const { run } = restricted({ "main.tf": UNESCAPED, "closed/main.tf": "" }, { ".": 0o555, closed: 0o000 });
    expect(run("check", "--write-baseline", "b.json").stderr).toMatch(/b\.json: permission denied\.\n$/);
    expect(run("check").stdout).toContain("closed:1:1: error: This was not checked: permission denied.");
  });
});

test.skipIf(process.platform === "win32").each(["check", "values", "upgrade"])(
  "%s says so when the working directory is gone",
  (command) => {
    const root = folderWith();
    const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
    const options = { cwd: root, env: environment(root), encoding: "utf8" } as const;
    expect(spawnSync("sh", ["-c", script, "sh", process.execPath, CLI, command], options)).toMatchObject({
      status: 2,
      stderr: "tfhelm: The working directory no longer exists. Change to one that does.\n",
    });
  },
);
