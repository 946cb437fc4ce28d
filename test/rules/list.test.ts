import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { RULES } from "../../server/src/rules/index.js";

const FOLDER = path.resolve(import.meta.dirname, "../../server/src/rules");

test("every file that defines a rule is in list.ts, and is named after the rule", () => {
  const defined = fs
    .readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".ts"))
    .filter((file) => fs.readFileSync(path.join(FOLDER, file), "utf8").includes("= defineRule("))
    .map((file) => path.basename(file, ".ts"));
  expect(RULES.map(({ id }) => id).sort()).toEqual(defined.sort());
});
