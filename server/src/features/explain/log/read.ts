import { type Diagnostic, readDiagnostic, RELEASE_ADDRESS } from "./diagnostic.js";
import { jsonAsText } from "./json.js";
import { rawLines, unwrapped, withoutPrefixes } from "./lines.js";

export interface Log {
  readonly diagnostics: readonly Diagnostic[];
  /** The addresses of the releases that began to change and did not finish, with their last progress. */
  readonly unfinished: ReadonlyMap<string, string>;
  /** The names that Helm knows releases by, by address. */
  readonly names: ReadonlyMap<string, string>;
}

const HEADING = /^(?<severity>Error|Warning):(?: |$)/;
const PROGRESS =
  /^\S.{0,600}?: (?:Still \w{1,12}\.\.\.|(?:Creating|Modifying|Destroying|Reading|Refreshing state)\.\.\.|\w{1,15} (?:complete|errored) after)/;
const RELEASE_PROGRESS = new RegExp(`(?<address>${RELEASE_ADDRESS}): (?<step>.{1,200})`, "u");
const NAME =
  /\[id=(?<name>[\w.-]{1,53})[\],]|Helm release "(?<name2>[\w.-]{1,53})" was|\brelease (?<name3>[\w.-]{1,53}) failed, and/;
/** What Terraform, its wrappers and CI systems print after the last error. */
const TRAILER =
  /^(?:Stack trace from |Releasing state lock|Process completed with|script returned exit|exit status \d|Cleaning up |(?:Terraform|OpenTofu) (?:exited with|used the selected)|\(and \d+ more similar|```)/;
const WRAPPER_ERROR =
  /^(?:Process completed with|(?:Terraform|OpenTofu) exited with|(?:Terraform|OpenTofu) encountered problems during init|The process '.{1,300}' failed with exit|exit status \d)/;

/** A paste does not tell whether a terminal broke its lines in mid-word, so there is a reading for either case. */
export function readingsOf(text: string): [Log, Log] {
  const lines = rawLines(text);
  return [readLog(lines), readLog(unwrapped(lines))];
}

function readLog(raw: readonly string[]): Log {
  const diagnostics: Diagnostic[] = [];
  const unfinished = new Map<string, string>();
  const names = new Map<string, string>();
  let severity: Diagnostic["severity"];
  let lines: string[] = [];
  let isInBox = false;

  function noteName(address: string | undefined, text: string): void {
    const name = NAME.exec(text)?.slice(1).find(Boolean);
    if (address && name) names.set(address, name);
  }

  function finish(): void {
    if (severity || lines.some(Boolean)) {
      const diagnostic = readDiagnostic(severity, lines);
      if (!severity || !WRAPPER_ERROR.test(diagnostic.message)) diagnostics.push(diagnostic);
      noteName(diagnostic.address, diagnostic.message);
    }
    severity = undefined;
    lines = [];
  }

  for (const line of jsonAsText(withoutPrefixes(raw)).map((each) => each.trim())) {
    const heading = isInBox && severity ? undefined : HEADING.exec(line);
    if (line === "╷" || line === "╵") {
      finish();
      isInBox = line === "╷";
    } else if (heading) {
      finish();
      severity = heading.groups?.["severity"] === "Error" ? "error" : "warning";
      lines.push(line.slice(heading[0].length));
    } else if (PROGRESS.test(line)) {
      finish();
      const { address, step = "" } = RELEASE_PROGRESS.exec(line)?.groups ?? {};
      noteName(address, step);
      if (address && /complete after|^Refreshing/.test(step)) unfinished.delete(address);
      else if (address) unfinished.set(address, step);
    } else {
      if (TRAILER.test(line)) finish();
      lines.push(line);
    }
  }
  finish();
  return { diagnostics, unfinished, names };
}
