import path from "node:path";
import { UserError } from "../engine/user-error.js";

/** A path from the command line. Checking out another branch can take away the folder that a shell is in. */
export function fromWorkingDirectory(given: string): string {
  try {
    return path.resolve(process.cwd(), given);
  } catch {
    throw new UserError("The working directory no longer exists. Change to one that does.");
  }
}
