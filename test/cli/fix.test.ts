import fs from "node:fs";
import path from "node:path";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { ESCAPED, NO_CHART, release, tfhelm, UNESCAPED } from "./run.js";

const FIX_ALL = ["check", "--fix", "--unsafe-fixes"];
const read = (root: string, name = "main.tf") => fs.readFileSync(path.join(root, name), "utf8");
const windows = (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

test("--fix applies a safe fix", () => {
  const root = folderWith({ "main.tf": release(String.raw`podAnnotations.prometheus\.io/path`) });
  expect(tfhelm(root, ["check", "--fix"]).status).toBe(0);
  expect(read(root)).toBe(ESCAPED);
});

test.each(["--fix", "--unsafe-fixes"])("%s alone applies no unsafe fix", (option) => {
  const root = folderWith({ "main.tf": UNESCAPED });
  expect(tfhelm(root, ["check", option]).status).toBe(1);
  expect(read(root)).toBe(UNESCAPED);
});

test("reports what is left after the fixes, and a second run changes nothing", () => {
  const root = folderWith({ "main.tf": UNESCAPED });
  expect(tfhelm(root, FIX_ALL)).toEqual({
    status: 0,
    stdout: `${NO_CHART}Fixed 1 finding.\nNo findings left in 1 module.\n`,
    stderr: "",
  });
  expect(tfhelm(root, FIX_ALL).stdout).toBe(`${NO_CHART}No findings in 1 module.\n`);
  expect(read(root)).toBe(ESCAPED);
});

test("keeps the byte order mark, CRLF, the mode and a symlink", () => {
  const root = folderWith({ "shared/main.tf": windows(UNESCAPED), "app/empty.tf": "" });
  fs.chmodSync(path.join(root, "shared/main.tf"), 0o640);
  fs.symlinkSync("../shared/main.tf", path.join(root, "app/main.tf"));
  expect(tfhelm(root, [...FIX_ALL, "app"]).status).toBe(0);
  expect(read(root, "shared/main.tf")).toBe(windows(ESCAPED));
  expect(fs.statSync(path.join(root, "shared/main.tf")).mode & 0o777).toBe(0o640);
  expect(fs.readlinkSync(path.join(root, "app/main.tf"))).toBe("../shared/main.tf");
  expect(fs.readdirSync(path.join(root, "shared"))).toEqual(["main.tf"]);
});

test("leaves a file alone when the result would not parse", () => {
  const text = `${UNESCAPED}\nlocals {\n  a = = 1\n}\n`;
  const root = folderWith({ "a/main.tf": text, "b/main.tf": UNESCAPED });
  expect(tfhelm(root, FIX_ALL)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("a/main.tf is left as it is: the result would not parse"),
  });
  expect([read(root, "a/main.tf"), read(root, "b/main.tf")]).toEqual([text, ESCAPED]);
});

test.each([
  ["LF", UNESCAPED, ESCAPED],
  ["CRLF", windows(UNESCAPED), windows(ESCAPED)],
])("--diff prints only a patch for %s, and writes nothing even with --fix", (_, before, after) => {
  const root = folderWith({ "main.tf": before });
  const { status, stdout, stderr } = tfhelm(root, [...FIX_ALL, "--diff"]);
  expect(stdout).toMatch(/^--- a\/main\.tf\n\+\+\+ b\/main\.tf\n@@ /);
  expect(applyPatch(before, stdout)).toBe(after);
  expect({ status, stderr }).toEqual({ status: 1, stderr: "tfhelm: Would fix 1 finding in 1 file.\n" });
  expect(read(root)).toBe(before);
});

test("--diff ends a name that holds a space with a tab, without which patch does not find the file", () => {
  const root = folderWith({ "my app/main.tf": UNESCAPED });
  expect(tfhelm(root, [...FIX_ALL, "--diff"]).stdout).toMatch(
    /^--- a\/my app\/main\.tf\t\n\+\+\+ b\/my app\/main\.tf\t\n@@ /,
  );
});

test("--state gives the version to pin", () => {
  const attributes = {
    name: "app",
    chart: "app",
    repository: "https://charts.example.com",
    version: "1.0.7",
  };
  const resources = [{ mode: "managed", type: "helm_release", name: "app", instances: [{ attributes }] }];
  const root = folderWith({
    "main.tf": ESCAPED.replace(/ {2}version.*\n/, ""),
    "pulled.json": JSON.stringify({ version: 4, resources }),
  });
  expect(tfhelm(root, [...FIX_ALL, "--state", "pulled.json"]).status).toBe(0);
  expect(read(root)).toBe(ESCAPED.replace("1.2.3", "1.0.7"));
});
