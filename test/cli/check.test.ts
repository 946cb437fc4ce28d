import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { CLI, environment, ESCAPED, NO_CHART, findings, tfhelm, UNESCAPED } from "./run.js";

test("working code exits with 0", () => {
  expect(tfhelm(folderWith({ "main.tf": ESCAPED }), ["check"])).toEqual({
    status: 0,
    stdout: `${NO_CHART}No findings in 1 module.\n`,
    stderr: "",
  });
});

test("a folder without Terraform files says so", () => {
  expect(tfhelm(folderWith(), ["check"])).toMatchObject({
    status: 0,
    stdout: "No Terraform files to check.\n",
  });
});

test("text has the place, the line and a summary", () => {
  const { status, stdout } = tfhelm(folderWith({ "app/main.tf": UNESCAPED }), ["check"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^app\/main\.tf:8:29: warning: .* \[set-name-escaping\]\n/);
  expect(stdout).toContain(`
   8 |     name  = "podAnnotations.prometheus.io/path"
     |                             ^^^^^^^^^^^^^^^^^^
     = unsafe fix: `);
  expect(stdout).toContain("1 warning in 1 module.\n1 can be fixed with --fix --unsafe-fixes");
});

test("JSON has the documented shape", () => {
  const { stdout } = tfhelm(folderWith({ "main.tf": UNESCAPED }), ["check", "--format", "json"]);
  expect(JSON.parse(stdout)).toEqual({
    unreadModules: [],
    charts: { releases: 1, checked: 0, unchecked: [expect.objectContaining({ cause: "offline" })] },
    findings: [
      {
        rule: "set-name-escaping",
        severity: "warning",
        message: expect.stringContaining("prometheus.io/path"),
        file: "main.tf",
        range: { start: { line: 8, column: 29 }, end: { line: 8, column: 47 } },
        fixes: [{ title: expect.any(String), safe: false }],
      },
    ],
  });
});

test.each<[NodeJS.ProcessEnv, boolean]>([
  [{ CI: "true" }, false],
  [{ FORCE_COLOR: "1" }, true],
  [{ FORCE_COLOR: "1", NO_COLOR: "1" }, false],
])("colour in a pipe with %j is %s", (env, isColoured) => {
  expect(tfhelm(folderWith({ "main.tf": UNESCAPED }), ["check"], env).stdout.includes("\x1b[")).toBe(
    isColoured,
  );
});

test("--fail-on sets the exit status and hides nothing", () => {
  const result = tfhelm(folderWith({ "main.tf": UNESCAPED }), ["check", "--fail-on", "error"]);
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("1 warning") });
});

test("a file as the path selects only its findings, and overlapping paths repeat none", () => {
  const root = folderWith({ "a.tf": UNESCAPED, "b.tf": UNESCAPED.replaceAll('"app"', '"other"') });
  expect(findings(root, ["b.tf"])).toEqual(["b.tf:8 set-name-escaping"]);
  expect(findings(root, ["b.tf", "."])).toEqual(["a.tf:8 set-name-escaping", "b.tf:8 set-name-escaping"]);
});

test("broken and unreadable files are findings, and the rest is still checked", () => {
  const root = folderWith({
    "broken.tf": "locals {\n  a = = 1\n}\n",
    "main.tf": UNESCAPED,
    "wide.tf": Buffer.from("\uFEFFlocals {}\n", "utf16le"),
  });
  fs.symlinkSync("nowhere", path.join(root, "dangling.tf"));
  expect(findings(root)).toEqual([
    "broken.tf:2 syntax-error",
    "dangling.tf:1 unreadable-file",
    "main.tf:8 set-name-escaping",
    "wide.tf:1 unreadable-file",
  ]);
});

test("skips .terraform and what git ignores, unless it is named", () => {
  const root = folderWith({
    ".gitignore": "build/\n",
    ".terraform/modules/app/main.tf": UNESCAPED,
    "build/main.tf": UNESCAPED,
    "live/main.tf": UNESCAPED,
  });
  expect(findings(root)).toEqual(["live/main.tf:8 set-name-escaping"]);
  expect(findings(root, ["build"])).toEqual(["build/main.tf:8 set-name-escaping"]);
});

const MANY_MODULES = Object.fromEntries(
  Array.from({ length: 400 }, (_, index) => [`m${index}/main.tf`, UNESCAPED]),
);

test("output larger than a pipe's buffer arrives whole", () => {
  expect(findings(folderWith(MANY_MODULES))).toHaveLength(400);
});

test("a reader that stops early causes no complaint", async () => {
  const cwd = folderWith(MANY_MODULES);
  const child = spawn(process.execPath, [CLI, "check"], { cwd, env: environment(cwd) });
  child.stdout.destroy();
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += String(chunk)));
  const [status] = await once(child, "close");
  expect({ status, stderr }).toEqual({ status: 1, stderr: "" });
});
