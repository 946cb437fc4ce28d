import { isDeepStrictEqual } from "node:util";
import type { ValuesDocument } from "../../helm/values/document.js";
import { plainValue } from "../../helm/values/tree.js";
import { type Passage, Text } from "../../terraform/values/text.js";
import { lineStart, type Range } from "../../text/source.js";
import { withText, yamlTextOf } from "./documents.js";

/** A `${…}` and the part of a document's text that it gave. */
interface Inserted extends Range {
  readonly passage: Passage;
  /** What stands before it on its line. */
  readonly prefix: string;
}

export interface Misplaced extends Inserted {
  /** The column at which all its lines belong. Undefined after a key, where no indentation helps. */
  readonly column: number | undefined;
}

/** The interpolations whose later lines break the document, or land outside the block of their first. */
export function misplacedInterpolations(document: ValuesDocument): Misplaced[] {
  const text = yamlTextOf(document);
  if (!text) return [];
  const inserted = insertedIn(text, { start: 0, end: text.length }, 0);
  const startsLine = ({ prefix }: Inserted) => /^ *(- +)*$/.test(prefix);
  const { error } = document;

  const shifted = inserted.filter(
    (each) => startsLine(each) && (fallsOut(text, each) || (!!error && isOverIndented(text, each))),
  );
  if (shifted.length > 0 && improves(document, withText(document, reindented(text, shifted)), shifted)) {
    return shifted.map((each) => ({ ...each, column: each.prefix.length }));
  }
  const offset = error?.code === "syntax" ? error.offset : undefined;
  return inserted.flatMap((each) => {
    if (startsLine(each) && (encodesSeveralLines(text, each) || isPem(each)))
      return { ...each, column: each.prefix.length };
    const breaks = offset !== undefined && each.start <= offset && offset < each.end;
    const isMultiLine = text.chars.slice(each.start, each.end).includes("\n");
    const isBlock = /^\s*\n/.test(text.chars.slice(each.start, each.end));
    return breaks && isMultiLine && !isBlock && /: +$/.test(each.prefix)
      ? { ...each, column: undefined }
      : [];
  });
}

/** The outermost interpolations that are indented. One at the margin is a document of its own, to look into. */
function insertedIn(text: Text, range: Range, depth: number): Inserted[] {
  const found: { passage: Passage; start: number; end: number }[] = [];
  for (const [start, run] of text.slice(range.start, range.end).entries()) {
    const passage = run.via?.[depth];
    const last = found.at(-1);
    const end = range.start + start + run.text.length;
    if (last && last.passage === passage) last.end = end;
    else if (passage) found.push({ passage, start: range.start + start, end });
  }
  return found.flatMap((each) => {
    const prefix = text.chars.slice(lineStart(text.chars, each.start), each.start);
    if (each.start === each.end) return [];
    return prefix ? { ...each, prefix } : insertedIn(text, each, depth + 1);
  });
}

function laterLines(text: Text, { start, end }: Range): string[] {
  const [first = "", ...others] = text.chars.slice(start, end).split("\n");
  // Text that starts with a line break brings its own indentation.
  return first.trim() ? others.filter((line) => line.trim()) : [];
}

function fallsOut(text: Text, inserted: Inserted): boolean {
  const { prefix } = inserted;
  // After a dash, a further item may start at the dash.
  return laterLines(text, inserted).some(
    (line) => line.search(/\S/) < (/^ *- /.test(line) ? prefix.search(/-|$/) : prefix.length),
  );
}

function isOverIndented(text: Text, inserted: Inserted): boolean {
  const width = indentCallOf(inserted.passage)?.width ?? 0;
  return width > inserted.prefix.length && laterLines(text, inserted).length > 0;
}

/** The text of a partly unknown `yamlencode` is unknown, but it takes a line for each key or item. */
function encodesSeveralLines(text: Text, { passage: { value, expression }, start, end }: Inserted): boolean {
  const { node } = expression;
  if (node?.kind !== "call" || node.name.text !== "yamlencode" || text.slice(start, end).isKnown)
    return false;
  const encoded = value.kind === "string" ? value.encodes : undefined;
  return (
    (encoded?.kind === "map" ? encoded.members.size : encoded?.kind === "list" ? encoded.items.length : 0) > 1
  );
}

/** Keys and certificates that a resource makes are unknown, but never one line. */
function isPem({ passage: { value } }: Inserted): boolean {
  const { target, path } = (value.kind === "unknown" && value.reference) || {};
  return /^(tls|acme)_/.test(target?.type ?? "") && /_pem(_pkcs8)?$/.test(String(path?.at(-1)));
}

/** Whether it stands alone after a key or a dash. */
export function isWholeValue({ span: { file, start, end } }: Passage): boolean {
  const line = file.lineRangeAt(start);
  const [before, after] = [file.text.slice(line.start, start), file.text.slice(end, line.end)];
  return /(^|:|-) +$/.test(before) && /^\s*$|^"/.test(after);
}

/** The width of an interpolation that is `indent(WIDTH, …)`, and where it is written. */
export function indentCallOf({ expression: { file, node } }: Passage) {
  const argument = node?.kind === "call" && node.name.text === "indent" ? node.arguments[0] : undefined;
  if (argument?.kind !== "literal" || typeof argument.value !== "number") return undefined;
  return { width: argument.value, span: file.span(argument) };
}

function reindented(text: Text, shifted: readonly Inserted[]): Text {
  const parts: Text[] = [];
  let copied = 0;
  for (const { start, end, prefix, passage } of shifted) {
    const width = indentCallOf(passage)?.width ?? 0;
    for (const { index } of text.chars.slice(start, end).matchAll(/\n/g)) {
      parts.push(text.slice(copied, start + index + 1), Text.computed(" ".repeat(prefix.length)));
      copied = start + index + 1 + width;
    }
  }
  return Text.concat([...parts, text.slice(copied)]);
}

function improves(before: ValuesDocument, after: ValuesDocument, shifted: readonly Inserted[]): boolean {
  if (before.root && after.root) return !isDeepStrictEqual(plainValue(before.root), plainValue(after.root));
  if (!before.error || !after.error) return !after.error;
  // The document has a second fault, further down.
  const offset = before.error.offset ?? -1;
  const isInside = shifted.some(({ start, end }) => start <= offset && offset < end);
  return isInside && after.error.span.start !== before.error.span.start;
}
