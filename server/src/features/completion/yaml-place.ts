import type { ValuesPath } from "../../helm/values/node.js";
import type { Range } from "../../text/source.js";

/** The key or scalar around an offset, without its quotes. */
export interface YamlPlace extends Range {
  readonly role: "key" | "value";
  /** For a key, the path of its map. */
  readonly path: ValuesPath;
  readonly isQuoted: boolean;
  readonly siblings: readonly string[];
  readonly lacksColon: boolean;
}

/** The start of a line: its indentation, the dashes of list items, and a key. */
interface Lead {
  readonly dashes: readonly number[];
  readonly column: number;
  readonly key: string | undefined;
  /** What follows the key's colon, or else the dashes. */
  readonly rest: string;
}

const KEY = /^(?:"([^"]*)"|'([^']*)'|([^\s"'#{[%$](?:[^\s:]|:(?=\S))*))[ \t]*:(?=\s|$)/;
const WORD_BEFORE = /^(\s*)(["']?)([\w./-]*)$/;

/** Reads the indentation of the lines around the offset, so it works on YAML that does not parse. */
export function yamlPlaceAt(yaml: string, offset: number): YamlPlace | undefined {
  const above = yaml.slice(0, offset).split("\n");
  const [after = "", ...below] = yaml.slice(offset).split("\n");
  const lead = leadOf(above.pop() ?? "");
  const tail = /^[\w./-]*/.exec(after)?.[0] ?? "";
  const flow = readFlow(lead.rest);
  const [, space, quote, word] = WORD_BEFORE.exec(flow.rest) ?? [];
  const parent = blockPath(lead, above);
  if (word === undefined || !parent) return undefined;
  const isValue = flow.expects ? flow.expects === "value" : lead.key !== undefined;
  // Without a space after the colon, a value would become part of the key.
  if (isValue && !flow.expects && !space) return undefined;
  return {
    role: isValue ? "value" : "key",
    path: [...parent, ...(lead.key === undefined ? [] : [lead.key]), ...flow.path],
    start: offset - word.length,
    end: offset + tail.length,
    isQuoted: quote !== "",
    siblings: flow.expects ? [] : siblingsOf(lead, above, below),
    lacksColon: !/^["']?\s*:/.test(after.slice(tail.length)),
  };
}

function leadOf(line: string): Lead {
  const start = /^ *(?:- +)*(?:-(?=\r?$))?/.exec(line)?.[0] ?? "";
  const key = KEY.exec(line.slice(start.length));
  return {
    dashes: Array.from(start.matchAll(/-/g), ({ index }) => index),
    column: start.length,
    key: key?.[1] ?? key?.[2] ?? key?.[3],
    rest: line.slice(start.length + (key?.[0].length ?? 0)),
  };
}

/** Undefined inside a scalar of several lines. */
function blockPath(own: Lead, above: readonly string[]): ValuesPath | undefined {
  const path: (string | number)[] = own.dashes.map(() => 0);
  let column = own.dashes[0] ?? own.column;
  for (const line of above.toReversed()) {
    if (line.startsWith("---")) break;
    const lead = leadOf(line);
    // A list may stand at the column of its key.
    const isParent = lead.column < column || (lead.column === column && typeof path[0] === "number");
    if (lead.key !== undefined && isParent) {
      if (!/^\s*(?:[&!]\S*\s*)*[{[]?\s*(?:#.*)?\s*$/.test(lead.rest)) return undefined;
      path.unshift(lead.key);
      column = lead.column;
    } else if (
      lead.column <= column + 2 &&
      /^[|>]/.test(lead.rest) &&
      (lead.dashes.at(-1) ?? column) < column
    ) {
      return undefined;
    }
    for (const dash of lead.dashes.toReversed()) {
      if (dash < column) path.unshift(0);
      else if (dash === column && typeof path[0] === "number") path[0]++;
      column = Math.min(column, dash);
    }
  }
  return path;
}

/** Follows the braces and brackets that are open at the end of the text. */
function readFlow(text: string): { path: ValuesPath; rest: string; expects?: "key" | "value" } {
  if (!/^\s*[{[]/.test(text)) return { path: [], rest: text };
  // For each open collection: the index in a list, or the key whose value is being read.
  const open: (string | number | undefined)[] = [];
  let start = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|'[^']*'|[{}[\],]|:(?=\s)/g)) {
    const current = open.at(-1);
    if (token === "{" || token === "[") open.push(token === "[" ? 0 : undefined);
    else if (token === "}" || token === "]") open.pop();
    else if (token === ",") open.splice(-1, 1, typeof current === "number" ? current + 1 : undefined);
    else if (token === ":") open.splice(-1, 1, text.slice(start, index).replace(/^[\s"']+|[\s"']+$/g, ""));
    else continue;
    start = index + 1;
  }
  if (open.length === 0) return { path: [], rest: text };
  const path = open.filter((step) => step !== undefined);
  return { path, rest: text.slice(start), expects: open.at(-1) === undefined ? "key" : "value" };
}

function siblingsOf(own: Lead, above: readonly string[], below: readonly string[]): string[] {
  const siblings: string[] = [];
  const gather = (lines: readonly string[], direction: "up" | "down") => {
    for (const line of lines) {
      const { dashes, column, key } = leadOf(line);
      // The other branch of a directive may well have the same key.
      if (/^---|^\s*%\{~?\s*else/.test(line)) return;
      if (key === undefined) continue;
      const endsMap = (dashes[0] ?? column) < own.column;
      if (column === own.column && !(endsMap && direction === "down")) siblings.push(key);
      if (endsMap) return;
    }
  };
  if (own.dashes.length === 0) gather(above.toReversed(), "up");
  gather(below, "down");
  return siblings;
}
