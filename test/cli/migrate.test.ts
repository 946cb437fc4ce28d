import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { entry, NEW, OLD, release } from "../migrate/support.js";
import { folderWith } from "../support/folder.js";
import { tfhelm } from "./run.js";

const read = (folder: string) => fs.readFileSync(path.join(folder, "main.tf"), "utf8");

test("rewrites in place, keeps the byte order mark and line ends, and then has nothing to do", () => {
  const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  const folder = folderWith({ "main.tf": windows(OLD) });
  expect(tfhelm(folder, ["migrate"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Converted 1 file/),
    stderr: "",
  });
  expect(read(folder)).toBe(windows(NEW));
  expect(tfhelm(folder, ["migrate"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Nothing to convert/),
  });
});

test("--diff prints a patch, and the summary apart from it", () => {
  const folder = folderWith({ "main.tf": OLD });
  const { status, stdout, stderr } = tfhelm(folder, ["migrate", "--diff"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^--- a\/main\.tf\n[^]*^\+ {2}set = \[$/m);
  expect(stderr).toMatch(/^Would convert 1 file/);
  expect(read(folder)).toBe(OLD);
});

test("--diff shows no secret", () => {
  const folder = folderWith({ "main.tf": release(entry("auth.password", '"k8Zq-41xPw"', "set_sensitive")) });
  const { status, stdout, stderr } = tfhelm(folder, ["migrate", "--diff"]);
  expect(status).toBe(1);
  expect(stdout + stderr).not.toContain("k8Zq");
  expect(stderr).toContain("main.tf are not shown");
});

test("exits with 1 when something is left to do by hand, and with 2 for a wrong path", () => {
  const code = OLD.replace("set {", "set_string {}\n  set {");
  const folder = folderWith({ "main.tf": code });
  expect(tfhelm(folder, ["migrate"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("main.tf:2  Provider 3 has no set_string"),
  });
  expect(read(folder)).toBe(code);
  expect(tfhelm(folder, ["migrate", "gone"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no file or folder"),
  });
});
