/** One error or warning of Terraform's, or text between them. */
export interface Diagnostic {
  /** Undefined for text without a heading, such as the rest of an error whose top was not pasted. */
  readonly severity: "error" | "warning" | undefined;
  /** The summary and the detail, with single spaces. It can hold secrets. */
  readonly message: string;
  /** Of a resource or data source. Without a `with` line it lacks the module path and the instance key. */
  readonly address: string | undefined;
  readonly place: LoggedPlace | undefined;
  /** The enclosing block and the quoted source lines. */
  readonly code: string;
  /** It is about a resource or provider that is not Helm's. */
  readonly isForeign: boolean;
}

export interface LoggedPlace {
  /** Relative to the folder where Terraform ran. */
  readonly file: string;
  /** From 1. */
  readonly line: number;
}

const STEP = String.raw`[\p{L}\p{N}_-]{1,200}(?:\[(?:\d{1,9}|"(?:[^"\\]|\\.){0,300}")\])?`;
const MODULES = String.raw`(?<![\w.-])(?:module\.${STEP}\.){0,20}`;
export const RELEASE_ADDRESS = String.raw`${MODULES}(?:helm_release|data\.helm_template)\.${STEP}`;
const ANY_ADDRESS = String.raw`${MODULES}(?:data\.)?[a-z][a-z\d]{0,30}_\w{1,100}\.${STEP}`;

const WITH = new RegExp(
  String.raw`(?:^| )with (?:(?<address>${ANY_ADDRESS})|\S{0,300}provider\["[^"]{1,200}"\]\S{0,100}),(?= on |$)`,
  "u",
);
const WITH_RELEASE = new RegExp(`(?:^| )with (?<address>${RELEASE_ADDRESS}),?`, "u");
const ON =
  /(?:^| )on (?<file>(?:(?! on |: )[^"]){1,300}?\.\w{1,10}) line (?<line>\d{1,9})(?:, in (?<block>\w{1,20}(?: "[^"]{1,200}"){0,2}))?:?/;
const IN_MESSAGE = new RegExp(
  `(?:plan for|applying changes to|\\*) (?<address>${ANY_ADDRESS})|(?<release>${RELEASE_ADDRESS})`,
  "u",
);
const LISTED = new RegExp(String.raw` (?=\* ${ANY_ADDRESS}: )`, "u");
const BLOCK = /\b(?<mode>resource|data) "(?<type>[\w-]{1,200})" "(?<name>[^"]{1,200})"/;

export function readDiagnostic(severity: Diagnostic["severity"], lines: readonly string[]): Diagnostic {
  const { prose, source } = splitOffSource(lines);
  const subject = WITH_RELEASE.exec(prose) ?? WITH.exec(prose);
  const on = ON.exec(prose);
  const { file, line, block = "" } = on?.groups ?? {};
  const message = singleSpaced(prose.replace(subject?.[0] ?? "", "").replace(on?.[0] ?? "", ""));
  const code = singleSpaced(`${block} ${source}`);
  const mentioned = severity || /new value/.test(message) ? IN_MESSAGE.exec(message)?.groups : undefined;
  const address =
    subject?.groups?.["address"] ?? addressOfBlock(code) ?? mentioned?.["address"] ?? mentioned?.["release"];
  return {
    severity,
    message,
    address,
    place: file === undefined ? undefined : { file, line: Number(line) },
    code,
    isForeign: address ? !/(?:^|\.)helm_\w+\./.test(address) : /^provider "(?!helm")/.test(block),
  };
}

/** The items of Terraform 0.11's list. It names a resource with its modules, then again without, before the error. */
export function listedResources({ severity, message }: Diagnostic): Diagnostic[] {
  const [lead = "", ...items] = message.split(LISTED);
  if (!lead.endsWith(" occurred:")) return [];
  const read = items.map((item) => readDiagnostic(severity, [item]));
  const isHeading = (item: Diagnostic | undefined) => item?.message.endsWith(" occurred:");
  return read.flatMap((item, index) => {
    const named = isHeading(read[index - 1]) ? read[index - 1] : item;
    return isHeading(item) ? [] : { ...item, address: named?.address };
  });
}

/** Below the source lines, Terraform draws a rule and lists the values of the expression. Those are dropped. */
function splitOffSource(lines: readonly string[]): { prose: string; source: string } {
  const prose: string[] = [];
  const source: string[] = [];
  let isInValues = false;
  for (const line of lines) {
    if (/^\d{1,9}:(?: |$)/.test(line)) source.push(line);
    else if (line.startsWith("├─")) isInValues = true;
    else if (isInValues && /^(?:while calling |\S{1,300} (?:is|has|will be) )/.test(line)) continue;
    else {
      isInValues = false;
      prose.push(line);
    }
  }
  return { prose: singleSpaced(prose.join(" ")), source: source.join(" ") };
}

function addressOfBlock(code: string): string | undefined {
  const { mode, type, name } = BLOCK.exec(code)?.groups ?? {};
  return mode && `${mode === "data" ? "data." : ""}${type}.${name}`;
}

function singleSpaced(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
