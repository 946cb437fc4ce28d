import path from "node:path";
import { isInside } from "../../engine/discovery.js";
import { displayPath } from "../output.js";

/** GitHub looks files up from the top of the checkout, whichever folder a step runs in. */
export function checkoutPath(file: string): string {
  const checkout = process.env["GITHUB_WORKSPACE"];
  if (!checkout || !isInside(file, checkout)) return displayPath(file);
  return path.relative(checkout, file).replaceAll(path.sep, "/") || ".";
}
