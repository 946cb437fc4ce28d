import { errorMessage } from "../text/errors.js";
import type { HclVerdict } from "./host.js";

// As in `parse config: [a.tf:2,6-3,1: Invalid expression; Expected the start of an expression.]`.
const diagnostic = /^parse config: \[[^:]*:(\d+),(\d+)[-\d,]*: (.*)\]$/s;
const nextDiagnostic = / file\.tf:\d+,\d+[-\d,]*: [A-Z]/;

/** Reads what hcl2json threw for a file named `file.tf`. */
export function verdictFromFailure(error: unknown): HclVerdict {
  const text = errorMessage(error);
  // Only the step after parsing failed: JSON cannot express every valid file.
  if (text.startsWith("convert to HCL:")) return { status: "valid" };
  const [, line, column, messages] = diagnostic.exec(text) ?? [];
  if (messages === undefined) return { status: "undecided", reason: `HashiCorp's parser failed: ${text}` };
  const message = messages.split(nextDiagnostic)[0] ?? messages;
  return { status: "invalid", message, line: Number(line), column: Number(column) };
}
