import { lineStart, type Range } from "../text/source.js";
import type { Chart } from "./chart.js";
import { readValuesFile, type ValuesFile, type WrittenValue } from "./defaults-file.js";

export interface KeyComment {
  readonly text: string | undefined;
  readonly place: { readonly chart: Chart; readonly key: Range } | undefined;
}

/** What a chart's own `values.yaml` says of a path. Undefined when it does not mention it. */
export function commentAt(chart: Chart, path: readonly (string | number)[]): KeyComment | undefined {
  const file = readValuesFile(chart);
  const bound = boundComments(file).get(
    path.map((step) => (typeof step === "number" ? "[]" : step)).join("."),
  );
  const key = writtenAt(file, path)?.key ?? commentedOutKey(file, path);
  if (!key && !bound) return undefined;
  const text = bound?.text || (key && (commentAbove(file.text, key) || commentAfter(file.text, key)));
  const range = key ?? bound?.key;
  return { text: text || undefined, place: range && { chart, key: range } };
}

function writtenAt(file: ValuesFile, path: readonly (string | number)[]): WrittenValue | undefined {
  let written: WrittenValue | undefined;
  for (const [depth, step] of path.entries()) {
    written =
      typeof step === "number" ? written?.items[0] : (depth === 0 ? file : written)?.members?.get(step);
  }
  return written;
}

/** Charts show optional keys as `# key: example`, where the key would stand. */
function commentedOutKey(file: ValuesFile, path: readonly (string | number)[]): Range | undefined {
  const name = path.at(-1);
  const parent = writtenAt(file, path.slice(0, -1));
  const [sibling] = (path.length === 1 ? file : parent)?.members?.values() ?? [];
  if (typeof name !== "string" || !sibling) return undefined;
  const { text } = file;
  const indent = " ".repeat(sibling.key.start - lineStart(text, sibling.key.start));
  const start = parent?.key.end ?? 0;
  const within = text.slice(start, parent?.node.reach.end);
  const lead = `\n${indent}# `;
  const found = within.indexOf(`${lead}${name}:`);
  const offset = start + found + lead.length;
  return found < 0 ? undefined : { start: offset, end: offset + name.length };
}

type BoundComments = ReadonlyMap<string, { readonly text: string; readonly key: Range }>;

const boundCache = new WeakMap<ValuesFile, BoundComments>();

/** Bitnami's `## @param path [modifiers] text`, and helm-docs' older `# path -- text`. */
const BOUND = /#[ \t]+(?:@(?:param|extra)[ \t]+(\S+)(?:[ \t]+\[[^\]\n]*\])?|([\w.-]+)[ \t]+--(?=\s))(.*)/dg;

function boundComments(file: ValuesFile): BoundComments {
  const comments =
    boundCache.get(file) ??
    new Map(
      Array.from(file.text.matchAll(BOUND), (match) => {
        const [start = 0, end = 0] = match.indices?.[1] ?? match.indices?.[2] ?? [];
        const path = file.text.slice(start, end).replace(/\[\d*\]/g, ".[]");
        return [path, { text: (match[3] ?? "").trim(), key: { start, end } }];
      }),
    );
  boundCache.set(file, comments);
  return comments;
}

function commentAbove(text: string, key: Range): string {
  const start = lineStart(text, key.start);
  const [, indent] = /^( *)(?:- |# )?$/.exec(text.slice(start, key.start)) ?? [];
  if (indent === undefined) return "";
  const lines = commentLinesBefore(text, start, indent.length);
  const marked = lines.findLastIndex((line) => /^#+\s*--(?:\s|$)/.test(line));
  return lines
    .slice(marked < 0 ? descriptionStart(lines) : marked)
    .map((line) => line.replace(/^#+ ?/, "").replace(/^\s*--(?:\s+|$)(?:\([\w/]+\)\s*)?/, ""))
    .map((line) => line.replace(/^@default\s+--\s*/, "Default: "))
    .filter((line) => !/^\s*(?:@[a-z]|\+docs:|[-=#*]{3})/.test(line))
    .join("\n")
    .trim();
}

/** A comment further right belongs to the value before it, and text between two `@schema` lines is a schema. */
function commentLinesBefore(text: string, offset: number, column: number): string[] {
  const lines: string[] = [];
  let isInSchema = false;
  for (let end = offset - 1; end > 0; end = lineStart(text, end) - 1) {
    const line = text.slice(lineStart(text, end), end).trimEnd();
    const comment = line.trimStart();
    if (!comment.startsWith("#") || line.length - comment.length > column) break;
    if (comment === "# @schema") isInSchema = !isInSchema;
    else if (!isInSchema) lines.unshift(comment);
  }
  return lines;
}

/** Leaves out what is about other keys: their `@param` lines, and a key that is commented out just above. */
function descriptionStart(lines: readonly string[]): number {
  if (lines.some((line) => /^#+\s*@param\s/.test(line)))
    return lines.findLastIndex((line) => /^#+\s*@param\s/.test(line)) + 1;
  const isSetting = (line: string) =>
    /^#\s+(?:- |[a-z][\w./-]*:(?:\s|$))/.test(line) && !/^#\s+ref:/.test(line);
  // Where prose has two number signs, one marks YAML.
  if (lines.at(-1)?.startsWith("##")) return lines.findLastIndex(isSetting) + 1;
  return lines.every(isSetting) ? lines.length : 0;
}

function commentAfter(text: string, key: Range): string {
  const end = text.indexOf("\n", key.end);
  const rest = text.slice(key.end, end < 0 ? undefined : end);
  const comment = /^:\s*?(?:"[^"]*"|'[^']*'|[^"'#]*)\s#+(.*)/.exec(rest)?.[1] ?? "";
  return comment.replace(/@schema.*|^\s*--\s/, "").trim();
}
