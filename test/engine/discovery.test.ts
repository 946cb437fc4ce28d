import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { discoverModules } from "../../server/src/engine/discovery.js";
import { nodeFiles } from "../../server/src/host/node-files.js";
import { folderWith } from "../support/folder.js";

const modulesUnder = (root: string, start = "") =>
  discoverModules(nodeFiles, path.join(root, start)).modules.map((module) => path.relative(root, module));

test("skips .terraform and what git ignores", () => {
  const root = folderWith({
    ".git/info/exclude": "private/\n",
    ".gitignore": "build*/\n",
    "a/.gitignore": "!build-kept/\n",
    "a/.terraform/modules/m/main.tf": "",
    "a/build/main.tf": "",
    "a/build-kept/main.tf": "",
    "a/main.tofu": "",
    "private/main.tf": "",
  });
  expect(modulesUnder(root)).toEqual(["a", "a/build-kept"]);
  expect(modulesUnder(root, "a")).toEqual(["a", "a/build-kept"]);
  expect(modulesUnder(root, "a/build")).toEqual(["a/build"]);
});

test("finds a linked folder once, and ends at a loop", () => {
  const root = folderWith({ "tree/a/main.tf": "", "outside/main.tf": "" });
  fs.symlinkSync("a", path.join(root, "tree/again"));
  fs.symlinkSync("..", path.join(root, "tree/a/up"));
  fs.symlinkSync("../outside", path.join(root, "tree/out"));
  expect(modulesUnder(root, "tree")).toEqual(["outside", "tree/a"]);
});
