import { existsSync } from "node:fs";
import path from "node:path";

export function locateProgram(name: string, variable: string): string {
  const chosen = process.env[variable];
  const onPath = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name));
  const found = (chosen ? [chosen] : onPath).find((file) => existsSync(file));
  if (!found) throw new Error(`The editor test needs ${name}: put it on PATH, or its path in ${variable}.`);
  return path.resolve(found);
}
