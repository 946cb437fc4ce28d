import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { CONSOLE_DIRECTORY, consoleFiles } from "../support/console-cases.js";
import { folderWith } from "../support/folder.js";

test.each(consoleFiles)("terraform console agrees with $name", ({ cases }) => {
  // In a file, since the console takes neither heredocs nor long lines.
  const outcomes = cases.map(({ expression }) => `try({ result = (${expression}\n) }, { fails = true }),\n`);
  const folder = folderWith({ "main.tf": `locals {\n  outcomes = [\n${outcomes.join("")}]\n}\n` });
  fs.cpSync(CONSOLE_DIRECTORY, folder, { recursive: true });
  const output = execFileSync("terraform", ["console"], {
    cwd: folder,
    input: "base64encode(jsonencode(local.outcomes))\n",
    encoding: "utf8",
    env: { ...process.env, CHECKPOINT_DISABLE: "1" },
  });
  const observed = JSON.parse(Buffer.from(output, "base64").toString()) as object[];
  expect(observed.map((outcome, index) => ({ expression: cases[index]?.expression, ...outcome }))).toEqual(
    cases,
  );
});
