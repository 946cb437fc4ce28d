import { isInside, relativePath } from "../../host/paths.js";
import { displayPath } from "../output.js";

/** GitHub looks files up from the top of the checkout, whichever folder a step runs in. */
export function checkoutPath(file: string): string {
  const checkout = process.env["GITHUB_WORKSPACE"];
  if (!checkout || !isInside(file, checkout)) return displayPath(file);
  return relativePath(checkout, file) || ".";
}
