import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseConfig } from "../../server/src/engine/config.js";
import { SourceFile } from "../../server/src/text/source.js";
import { CLI, environment, findings } from "../cli/run.js";
import { moduleWith } from "../refactor/support.js";
import { folderWith } from "../support/folder.js";
import { type CodeBlock, codeBlocksOf, PAGES, read, ROOT } from "./manual.js";

/** Their commands need a collection of real repositories. */
const MEASUREMENTS = ["docs/performance.md", "docs/precision.md"];
const REFACTORINGS = "docs/refactorings.md";

const blocks = PAGES.filter((page) => !MEASUREMENTS.includes(page)).flatMap(codeBlocksOf);
const where = (fits: (marks: CodeBlock["marks"]) => unknown) => blocks.filter(({ marks }) => fits(marks));

test.each(where((marks) => marks["output-of"]))("$place shows the real output", (block) => {
  const { stdout, stderr } = shellIn(block)(block.marks["output-of"] ?? "");
  expect(stdout, stderr).not.toBe("");
  if (block.language === "json") expect(JSON.parse(stdout)).toEqual(JSON.parse(block.text));
  else expect(unwrapped(stdout)).toBe(unwrapped(block.text));
});

test.each(where((marks) => marks.in && !marks["output-of"]))("the commands of $place run", (block) => {
  const run = shellIn(block);
  const commands = commandsOf(block);
  expect(commands).not.toEqual([]);
  for (const command of commands) {
    const { status, stdout, stderr } = run(command);
    // Status 1 means findings, which are printed.
    expect(status === 0 || (status === 1 && stdout !== ""), `${command}\n${stderr}`).toBe(true);
  }
});

test.each(where((marks) => marks.as === ".tfhelm.yaml"))("$place is a valid config", ({ place, text }) => {
  expect(() => parseConfig(new SourceFile(place, text))).not.toThrow();
});

test.each(where((marks) => marks.as === "main.tf"))("$place has no finding", ({ text }) => {
  expect(findings(folderWith({ "main.tf": text }))).toEqual([]);
});

test.each(where((marks) => marks.from))("$place is taken from the code", ({ marks, text }) => {
  expect(read(marks.from ?? "")).toContain(text);
});

test("the entries that the manual moves into values become what it shows", () => {
  const [before, after] = codeBlocksOf(REFACTORINGS).map(
    ({ text }) => `resource "helm_release" "app" {\n${text.replace(/^(?=.)/gm, "  ")}}\n`,
  );
  expect(moduleWith(3).move(before)?.text).toBe(after);
});

test("no example of a command, a config, Terraform code or output goes untested", () => {
  const needsMark = (block: CodeBlock) =>
    commandsOf(block).length > 0 ||
    ["json", "ts"].includes(block.language) ||
    (block.language === "hcl" && !block.place.startsWith(REFACTORINGS)) ||
    (block.language === "yaml" && !("repos" in parse(block.text)));
  const unmarked = where((marks) => !(marks.in ?? marks.as ?? marks.from));
  expect(unmarked.filter(needsMark).map(({ place }) => place)).toEqual([]);
});

/** The manual shows a terminal, where long lines wrap to a hanging indent. A pipe gets them whole. */
function unwrapped(output: string): string {
  return output.trimEnd().replace(/\n {11}/g, " ");
}

/** The lines of a script or a workflow that need no other program than tfhelm. */
function commandsOf({ language, text }: CodeBlock): string[] {
  if (language !== "sh" && language !== "yaml") return [];
  return Array.from(text.matchAll(/^(?: *- run: )?((?:tfhelm|echo) .*)$/gm), (match) => match[1]);
}

/** Runs commands in one copy of the block's folder. */
function shellIn({ marks }: CodeBlock) {
  const cwd = folderWith();
  fs.cpSync(path.join(ROOT, marks.in ?? ""), cwd, { recursive: true });
  const env = { ...environment(cwd), NODE: process.execPath, CLI };
  return (command: string) =>
    spawnSync("sh", ["-c", `tfhelm() { "$NODE" "$CLI" "$@"; }\n${command}`], { cwd, env, encoding: "utf8" });
}
