// Installs the locked packages unless they are there already, so that one command works on a fresh clone.
import { existsSync, readFileSync } from "node:fs";
import { runNpm } from "./npm.mjs";

const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

const isMissing = ([folder, { version, optional }]) =>
  folder !== "" &&
  !optional &&
  (!existsSync(`${folder}/package.json`) || readJson(`${folder}/package.json`).version !== version);

if (Object.entries(readJson("package-lock.json").packages).some(isMissing)) {
  // An enclosing `npm install --global` or `npm pack --dry-run` hands its options down, so they are undone.
  const local = ["--global=false", "--dry-run=false", "--include=dev"];
  runNpm("ci", ...local, "--ignore-scripts", "--no-audit", "--no-fund");
}
