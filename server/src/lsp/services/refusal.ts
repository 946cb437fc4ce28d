import { UserError } from "../../engine/user-error.js";
import type { Session } from "../session.js";

/** For a request that the user made by a command: what to tell them of its failure. A bug is logged. */
export function refusalOf({ failures }: Session, task: string, error: unknown): string {
  if (error instanceof UserError) return error.message;
  failures.logBug(task, error);
  return `${task} failed: see tfhelm's log.`;
}
