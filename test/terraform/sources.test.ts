import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { nodeFiles } from "../../server/src/host/node-files.js";
import { Sources } from "../../server/src/terraform/sources.js";
import { folderWith } from "../support/folder.js";

function sourcesWith(files: Record<string, string | Uint8Array>) {
  const root = folderWith(files);
  const sources = new Sources(nodeFiles);
  const at = (name: string) => path.join(root, name);
  const source = (name: string) => {
    const read = sources.read(at(name));
    return read.status === "read" ? read.source : undefined;
  };
  return { sources, at, source };
}

test("splits off the byte order mark, and keeps it under unsaved text", () => {
  const { sources, at, source } = sourcesWith({ "a.tf": "\uFEFFa = 1\n" });
  expect(source("a.tf")).toMatchObject({ text: "a = 1\n", hasByteOrderMark: true });
  sources.setOverlay(at("a.tf"), "a = 2\n");
  expect(source("a.tf")).toMatchObject({ text: "a = 2\n", hasByteOrderMark: true });
});

test.each([
  ["it is encoded as UTF-16, not UTF-8", Buffer.from("\uFEFFa = 1", "utf16le")],
  ["it is encoded as UTF-16, not UTF-8", Buffer.from("a = 1", "utf16le").swap16()],
  ["it is not valid UTF-8 (line 2)", Buffer.from('# a\na = "café"\n', "latin1")],
  ["it is not valid UTF-8 (line 1)", Buffer.from('# é\na = "# é"\n', "latin1")],
  ["a comment in it is not valid UTF-8 (line 2)", Buffer.from("a = 1\n# café\n/* © */\n", "latin1")],
  ["it is over 16 MB", Buffer.alloc(2 ** 24 + 1, " ")],
])("refuses a file because %s", (cause, bytes) => {
  const { sources, at } = sourcesWith({ "a.tf": bytes });
  expect(sources.read(at("a.tf"))).toEqual({ status: "unreadable", cause });
});

test("does not open what is not a regular file", () => {
  const sources = new Sources({ ...nodeFiles, stat: () => ({ kind: "other", size: 0, modified: 0 }) });
  expect(sources.read(path.join(folderWith(), "pipe.tf"))).toEqual({
    status: "unreadable",
    cause: "it is a device, pipe or socket, not a regular file",
  });
});

test("a symlink and its target are one file", () => {
  const { sources, at, source } = sourcesWith({ "a.tf": "a = 1\n" });
  fs.symlinkSync("a.tf", at("link.tf"));
  expect(source("link.tf")).toBe(source("a.tf"));
  sources.setOverlay(at("link.tf"), "a = 2\n");
  expect(source("a.tf")?.text).toBe("a = 2\n");
});

test("follows a symlink that was redirected", () => {
  const { sources, at, source } = sourcesWith({ "a.tf": "a", "b.tf": "b" });
  fs.symlinkSync("a.tf", at("link.tf"));
  expect(source("link.tf")?.text).toBe("a");
  fs.rmSync(at("link.tf"));
  fs.symlinkSync("b.tf", at("link.tf"));
  sources.invalidate(at("link.tf"));
  expect(source("link.tf")?.text).toBe("b");
});

test("unsaved text makes a file exist until it is dropped", () => {
  const { sources, at, source } = sourcesWith({});
  sources.setOverlay(at("new/a.tf"), "a = 1\n");
  expect(sources.fileNames(at("new"))).toEqual(["a.tf"]);
  expect(sources.stat(at("new/a.tf"))?.kind).toBe("file");
  sources.setOverlay(at("new/a.tf"), undefined);
  expect(source("new/a.tf")).toBeUndefined();
  expect(sources.fileNames(at("new"))).toEqual([]);
});

test("the version and the file object change only with the text", () => {
  const { sources, at, source } = sourcesWith({ "a.tf": "a = 1\n" });
  const first = source("a.tf");
  sources.setOverlay(at("a.tf"), "a = 1\n");
  expect(sources.version).toBe(0);
  sources.setOverlay(at("a.tf"), undefined);
  expect(source("a.tf")).toBe(first);
  const { version } = sources;
  sources.setOverlay(at("a.tf"), "a = 2\n");
  expect(sources.version).toBeGreaterThan(version);
});

test("finds changed, new and removed files on disk", () => {
  const { sources, at, source } = sourcesWith({ "a.tf": "a", "b.tf": "b", "c.tf": "c" });
  for (const name of sources.fileNames(at("."))) source(name);
  expect(sources.revalidate()).toEqual([]);
  fs.writeFileSync(at("a.tf"), "changed");
  fs.rmSync(at("b.tf"));
  fs.writeFileSync(at("d.tf"), "d");
  expect(sources.revalidate().sort()).toEqual(["a.tf", "b.tf", "d.tf"].map(at));
  expect(sources.fileNames(at(".")).map((name) => source(name)?.text)).toEqual(["changed", "c", "d"]);
});
