import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { ESCAPED, findings, release, tfhelm, UNESCAPED } from "./run.js";

const BASELINE = `{
  "version": 1,
  "entries": [
    { "module": "B", "release": "helm_release.app", "path": "podAnnotations.prometheus.io/path", "rule": "set-name-escaping", "count": 1 },
    { "module": "a", "release": "helm_release.app", "path": "podAnnotations.prometheus.io/path", "rule": "set-name-escaping", "count": 1 }
  ]
}
`;
const MODULES = { "a/main.tf": UNESCAPED, "B/main.tf": UNESCAPED };
const read = (root: string, name: string) => fs.readFileSync(path.join(root, name), "utf8");

test("the file is the same from any folder, and makes the check pass", () => {
  const root = folderWith(MODULES);
  const written = tfhelm(path.join(root, "a"), ["check", "..", "--write-baseline", "../b.json"]);
  expect(written).toMatchObject({ status: 0, stderr: "tfhelm: Wrote 2 entries to ../b.json.\n" });
  expect(read(root, "b.json")).toBe(BASELINE);
  expect(tfhelm(root, ["check"]).status).toBe(1);
  const { status, stdout } = tfhelm(root, ["check", "--baseline", "b.json"]);
  expect(status).toBe(0);
  expect(stdout).toContain("The baseline hides 2 findings.");
});

test("the config names it, and only new findings are fixed", () => {
  const root = folderWith({
    ...MODULES,
    "c/main.tf": UNESCAPED,
    "b.json": BASELINE,
    ".tfhelm.yaml": "baseline: b.json",
  });
  expect(findings(path.join(root, "a"))).toEqual([]);
  expect(tfhelm(root, ["check", "--fix", "--unsafe-fixes"]).status).toBe(0);
  expect([read(root, "a/main.tf"), read(root, "c/main.tf")]).toEqual([UNESCAPED, ESCAPED]);
});

test("a secret whose finding is hidden stays out of a patch", () => {
  const withSecret = (name: string) =>
    release(name).replace(
      'value = "/metrics"',
      '$&\n    }, {\n    name  = "auth.password"\n    value = "hunter2hunter2"',
    );
  const root = folderWith({ "main.tf": withSecret("path") });
  tfhelm(root, ["check", "--write-baseline", "b.json"]);
  fs.writeFileSync(
    path.join(root, "main.tf"),
    withSecret("podAnnotations.prometheus.io/path").replace(
      / +value = "\/metrics"\n +}, {\n/,
      '    value = "/" }, {\n',
    ),
  );
  const { stdout } = tfhelm(root, ["check", "--baseline", "b.json", "--diff", "--unsafe-fixes"]);
  expect(stdout).toContain(String.raw`prometheus\\.io`);
  expect(stdout + read(root, "b.json")).not.toContain("hunter2");
});

test.each([
  [
    '{ "version": 2 }',
    "b.json:1: This baseline has format version 2, and this tfhelm reads version 1. Upgrade",
  ],
  [BASELINE.slice(0, 80), "b.json:4: This is not a tfhelm baseline: it is not valid JSON."],
  [
    BASELINE.replace("[\n", "[\n<<<<<<< HEAD\n"),
    "b.json:4: This is not a tfhelm baseline: it has an unresolved merge",
  ],
  [
    BASELINE.replace('"count": 1', '"count": 0'),
    'b.json:4: This is not a tfhelm baseline: an entry needs a "count"',
  ],
  ["[]", 'b.json:1: This is not a tfhelm baseline: "version" must be 1.'],
])("a bad file is an error, and is not overwritten: %#", (text, message) => {
  const root = folderWith({ ...MODULES, "b.json": text });
  for (const option of ["--baseline", "--write-baseline"])
    expect(tfhelm(root, ["check", option, "b.json"])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  expect(read(root, "b.json")).toBe(text);
});

test.each([
  [["--baseline", "b.json"], /Cannot read the baseline .*b\.json: it does not exist/],
  [["--write-baseline", "a/main.tf/b.json"], /Cannot write the baseline .*b\.json/],
  [["--write-baseline", "b.json", "--fix"], /cannot be used with/],
  [["--write-baseline", "b.json", "--require-charts"], /had no chart to check against/],
])("%j cannot run, and writes nothing", (args, message) => {
  const root = folderWith(MODULES);
  expect(tfhelm(root, ["check", ...args])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(fs.existsSync(path.join(root, "b.json"))).toBe(false);
});
