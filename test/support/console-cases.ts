import fs from "node:fs";
import path from "node:path";

/** An expression, and either its result as `jsonencode` writes it or the fact that Terraform rejects it. */
export interface ConsoleCase {
  readonly expression: string;
  readonly result?: unknown;
  readonly fails?: true;
}

export const CONSOLE_DIRECTORY = path.resolve(import.meta.dirname, "../terraform/console");

export const consoleFiles = fs
  .readdirSync(CONSOLE_DIRECTORY)
  .filter((name) => name.endsWith(".json"))
  .map((name) => ({
    name,
    cases: JSON.parse(fs.readFileSync(path.join(CONSOLE_DIRECTORY, name), "utf8")) as ConsoleCase[],
  }));
