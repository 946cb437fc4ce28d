import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.js";
import { CLI } from "./run.js";

/** Says whether V8 took cached code. */
const SPY = `const vm = require("node:vm");
vm.Script = class extends vm.Script {
  constructor(...args) {
    super(...args);
    process.stdout.write(this.cachedDataRejected === false ? "cached " : "compiled ");
  }
};`;

const program = (word: string) => `process.stdout.write("${word}");`;

/** The real launcher, with a program of one line. */
function installation() {
  const folder = folderWith({
    "tfhelm.cjs": fs.readFileSync(CLI, "utf8"),
    "program.cjs": program("one"),
    "spy.cjs": SPY,
  });
  const at = (name: string) => path.join(folder, name);
  return {
    at,
    caches: () => fs.readdirSync(folder).filter((name) => name.endsWith(".cache")),
    start: (...flags: string[]) => {
      const args = [...flags, "--require", at("spy.cjs"), at("tfhelm.cjs")];
      const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
      return stdout + stderr;
    },
  };
}

test("the first start saves the code that later ones use", () => {
  const { start, caches } = installation();
  expect([start(), start()]).toEqual(["compiled one", "cached one"]);
  expect(caches()).toHaveLength(1);
});

test("a new program of the same length does not run the old code", () => {
  const { start, at } = installation();
  start();
  fs.writeFileSync(at("program.cjs"), program("two"));
  expect([start(), start()]).toEqual(["compiled two", "cached two"]);
});

test("a cache that is cut short is made again", () => {
  const { start, at, caches } = installation();
  start();
  fs.truncateSync(at(caches()[0]), 100);
  expect([start(), start()]).toEqual(["compiled one", "cached one"]);
});

test("a cache that cannot be saved costs nothing but time", () => {
  const { start, at, caches } = installation();
  start();
  const [cache] = caches();
  fs.rmSync(at(cache));
  fs.mkdirSync(at(cache));
  expect([start(), start()]).toEqual(["compiled one", "compiled one"]);
  expect(caches()).toEqual([cache]);
});

test("each set of V8 flags has its own cache, and the oldest go", () => {
  const { start, caches } = installation();
  const withStack = (size: number) => start(`--stack-size=${size}`);
  for (const size of [900, 901, 902, 903]) withStack(size);
  expect(caches()).toHaveLength(3);
  expect([903, 902, 900].map(withStack)).toEqual(["cached one", "cached one", "compiled one"]);
});
