import { execFileSync, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import manifest from "../package.json" with { type: "json" };
import { environment } from "./cli/run.js";
import { folderWith } from "./support/folder.js";

const ROOT = path.resolve(import.meta.dirname, "..");
let prefix: string;

beforeAll(() => {
  prefix = fs.mkdtempSync(path.join(os.tmpdir(), "tfhelm package "));
  // Offline and with an empty cache, the install fails if the package needs any other.
  const options = ["--offline", "--cache", path.join(prefix, "cache"), "--ignore-scripts", "--silent"];
  const npm = (...args: string[]) => execFileSync("npm", [...args, ...options], { cwd: prefix });
  npm("pack", ROOT);
  npm("install", "--global", "--prefix", prefix, `./tfhelm-${manifest.version}.tgz`);
}, 240_000);

afterAll(() => fs.rmSync(prefix, { recursive: true, force: true }));

const program = () => path.join(prefix, "bin", "tfhelm");

test("the tarball holds every file of the build, the rule pages and the schema", () => {
  const filesIn = (root: string, folder: string) =>
    fs
      .readdirSync(path.join(root, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => !/\.(map|cache)$/.test(file))
      .sort();
  for (const folder of ["dist", "docs/rules", "schemas"])
    expect(filesIn(path.join(prefix, "lib/node_modules/tfhelm"), folder)).toEqual(filesIn(ROOT, folder));
});

test("the installed command writes a fix, which HashiCorp's parser has to pass", () => {
  const cwd = folderWith();
  fs.cpSync(path.join(ROOT, "examples/aks-static-ip"), cwd, { recursive: true });
  const options = { cwd, env: environment(cwd), encoding: "utf8" } as const;
  expect(spawnSync(program(), ["check", "--fix", "--unsafe-fixes"], options)).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(fs.readFileSync(path.join(cwd, "main.tf"), "utf8")).toContain("azure-load-balancer-resource-group");
});

test("the installed language server answers", async () => {
  const cwd = folderWith();
  const server = spawn(program(), ["lsp", "--stdio"], { cwd, env: environment(cwd) });
  onTestFinished(() => void server.kill());
  const rpc = createMessageConnection(server.stdout, server.stdin);
  rpc.listen();
  const answer = await rpc.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  expect(answer).toMatchObject({ capabilities: { hoverProvider: true } });
});
