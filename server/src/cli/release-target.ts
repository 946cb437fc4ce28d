import { existsSync } from "node:fs";
import path from "node:path";

/** Reads `[DIR] [ADDRESS]`, of which either can be left out. */
export function releaseTarget(first: string, second: string | undefined) {
  const isAddress = second === undefined && /^(helm_release|module|data)\./.test(first) && !existsSync(first);
  return { directory: path.resolve(isAddress ? "." : first), address: isAddress ? first : second };
}
