import type { Finding } from "../../engine/finding.js";
import { printable } from "../output.js";
import { checkoutPath } from "./checkout-path.js";
import { messageWithEnvironments } from "./message.js";

const COMMANDS = { error: "error", warning: "warning", info: "notice", hint: "notice" } as const;

/** Workflow commands, one a line. The runner obeys any line of a step's output, so there is no other text. */
export function githubReport(findings: readonly Finding[]): string {
  return findings.map((finding) => `${annotation(finding)}\n`).join("");
}

function annotation(finding: Finding): string {
  const { rule, severity, at } = finding;
  const [start, end] = [at.file.positionAt(at.start), at.file.positionAt(at.end)];
  const properties = {
    file: checkoutPath(at.file.path),
    line: start.line + 1,
    endLine: end.line + 1,
    // GitHub takes columns only within one line.
    ...(start.line === end.line && { col: start.character + 1, endColumn: end.character + 1 }),
    title: `tfhelm (${rule})`,
  };
  const list = Object.entries(properties).map(
    ([name, value]) => `${name}=${escaped(`${value}`, /[%\r\n:,]/g)}`,
  );
  return `::${COMMANDS[severity]} ${list.join(",")}::${escaped(messageWithEnvironments(finding), /[%\r\n]/g)}`;
}

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}
