import { existsSync } from "node:fs";
import { fromWorkingDirectory } from "./working-directory.js";

/** Reads `[DIR] [ADDRESS]`, of which either can be left out. */
export function releaseTarget(first: string, second: string | undefined) {
  const isAddress = second === undefined && /^(helm_release|module|data)\./.test(first) && !existsSync(first);
  return { directory: fromWorkingDirectory(isAddress ? "." : first), address: isAddress ? first : second };
}
