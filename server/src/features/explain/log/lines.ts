/** Colour codes, also where a paste has lost the escape character or spelled it out. */
const COLOUR =
  // oxlint-disable-next-line no-control-regex
  /\x1b\[[\d;?]{0,30}[A-Za-z]|(?:\^\[|[␛←\uFFFD]|\\(?:u001[bB]|x1[bB]|033|e))?\[\d{1,3}(?:;\d{1,3}){0,6}m(?![\w\]]{0,5} elapsed)/g;

/** The box as UTF-8 looks when it is read as Windows-1252 or as code page 437. */
const GARBLED_BOX: Readonly<Record<string, string>> = {
  "â”‚": "│",
  "â•·": "╷",
  "â•µ": "╵",
  Γöé: "│",
  "Γò╖": "╷",
  "Γò╡": "╵",
};
const GARBLED = new RegExp(Object.keys(GARBLED_BOX).join("|"), "g");

const TIME = String.raw`(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`;
const PREFIXES = [
  String.raw`\[?${TIME}\]?(?: \d\d[OE]\+?)?`,
  // `gh run view --log` names the job and the step.
  String.raw`[^\t]{1,100}\t[^\t]{1,100}\t(?=\uFEFF?\d{4}-)`,
  String.raw`##\[\w{1,10}\]|::(?:error|warning|debug)::`,
  // Terragrunt's level, unit and program, and any other label in brackets.
  String.raw`(?:STDOUT|STDERR|ERROR|WARN|INFO|DEBUG)(?= |$)|(?:terraform|tofu):(?= |$)|\[[\w./ -]{1,200}\](?= |$)`,
  // A quotation, and the box as mail and old consoles draw it.
  String.raw`[>|](?= |$)`,
];
const PREFIX = new RegExp(`^(?:\\s{0,40}(?:${PREFIXES.join("|")})){1,8}`);
const UNKNOWN_PREFIX = /^(?<prefix>.{1,200}?\s)(?:Error|Warning): /;

export function rawLines(text: string): string[] {
  return text
    .replace(COLOUR, "")
    .replace(GARBLED, (garbled) => GARBLED_BOX[garbled] ?? garbled)
    .replaceAll("\uFEFF", "")
    .replaceAll("\u00A0", " ")
    .split(/\r{0,2}\n|\r/);
}

/** Joins what a terminal broke at its last column, if the longest lines are such. */
export function unwrapped(lines: readonly string[]): string[] {
  const width = lines.reduce((longest, line) => Math.max(longest, line.length), 0);
  const joined = lines.map((line) => (line.length === width ? line : `${line}\n`)).join("");
  return joined.split("\n");
}

/** The lines as Terraform wrote them, without the box's side. Its top and bottom become lines of their own. */
export function withoutPrefixes(lines: readonly string[]): string[] {
  let shared = "";
  const known = lines.map((line) => line.replace(PREFIX, ""));
  return known.flatMap((line, index) => {
    if (/[│╷╵]/.test(line) && !line.includes('"@level"')) return unboxed(line);
    // Any other prefix shows itself by standing before both a heading and the next line.
    const prefix = UNKNOWN_PREFIX.exec(line)?.groups?.["prefix"]?.trimEnd();
    const neighbours = [known[index - 1], known[index + 1]];
    if (prefix && neighbours.some((other) => other !== undefined && startsLike(other, prefix)))
      shared = prefix;
    return startsLike(line, shared) ? line.slice(shared.length) : line;
  });
}

/** A paste that lost its line ends has several sides in one line. */
function unboxed(line: string): string[] {
  const [before = "", ...rest] = line.split(/(?=[│╷╵])/);
  const parts = /[│╷╵]|Error: /.test(before) ? [before, ...rest] : rest;
  // The values of an expression are in a box within the box.
  if (parts.length === 2 && parts[0]?.trim() === "│" && parts[1]?.startsWith("│")) parts.shift();
  return parts.flatMap((part) =>
    /^[╷╵]/.test(part) ? [part.charAt(0), part.slice(1)] : part.replace(/^│/, ""),
  );
}

/** Digits may differ, as in times and line numbers. */
function startsLike(line: string, prefix: string): boolean {
  return line.slice(0, prefix.length).replace(/\d/g, "0") === prefix.replace(/\d/g, "0");
}
