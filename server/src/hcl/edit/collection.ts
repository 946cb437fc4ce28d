import { insert, type Edit } from "../../text/edit.js";
import { textOf, type Range, type SourceFile } from "../../text/source.js";
import type { Block, Expression, ObjectExpression, Tuple } from "../ast.js";
import { findItem } from "../query.js";
import { replaceValue, setAttribute } from "./body.js";
import {
  adaptText,
  commaAfter,
  endsWithHeredoc,
  indentUnit,
  isJsonFile,
  lineEndAfter,
  openBrackets,
  skipSpaces,
  skipSpacesBack,
  spansLines,
  startsLine,
} from "./layout.js";
import { formatKey, quoteString } from "./quote.js";
import { removeInline, removeLines } from "./remove.js";

type Collection = Tuple | ObjectExpression;

/** Sets a field of a block or an object. Undefined for any other origin, and in JSON. */
export function setField(
  origin: { readonly file: SourceFile; readonly node?: Expression | Block | undefined },
  name: string,
  expression: string,
): Edit[] | undefined {
  const { file, node } = origin;
  if (isJsonFile(file)) return undefined;
  if (node?.kind === "block") return setAttribute(file, node, name, expression);
  return node?.kind === "object" ? setObjectItem(file, node, name, expression) : undefined;
}

/** Adds an item at the end, or right after the item `after`. */
export function appendToTuple(file: SourceFile, tuple: Tuple, expression: string, after?: Range): Edit[] {
  const anchor = tuple.items.find((item) => item.start === after?.start) ?? tuple.items.at(-1);
  return addItem(file, tuple, anchor, expression);
}

export function removeFromTuple(file: SourceFile, tuple: Tuple, item: Range): Edit[] {
  return removeFromCollection(file, tuple, item);
}

/** Replaces the value of `key`, or adds the key at the end. */
export function setObjectItem(
  file: SourceFile,
  object: ObjectExpression,
  key: string,
  expression: string,
): Edit[] {
  const existing = findItem(object, key);
  if (existing) return replaceValue(file, existing, expression);
  const last = object.items.at(-1);
  const gap = last ? file.text.slice(last.key.end, last.value.start) : "";
  const separator = /^ *: *$/.test(gap) ? gap.replace(/ +/g, " ") : " = ";
  const quotesKeys = last && object.items.every((item) => item.key.kind === "template");
  return addItem(
    file,
    object,
    last,
    (quotesKeys ? quoteString(key) : formatKey(key)) + separator + expression,
  );
}

/** No edits when the object has no such key. */
export function removeObjectItem(file: SourceFile, object: ObjectExpression, key: string): Edit[] {
  const item = findItem(object, key);
  return item ? removeFromCollection(file, object, item) : [];
}

function addItem(file: SourceFile, collection: Collection, anchor: Range | undefined, text: string): Edit[] {
  if (!anchor) return addFirstItem(file, collection, text);
  const comma = commaAfter(file, anchor.end);
  const offset = lineEndAfter(file, comma === undefined ? anchor.end : comma + 1);
  if (offset === undefined) return addInline(file, collection, anchor, comma, text);

  const indent = startsLine(file, anchor.start) ? file.indentAt(anchor.start) : innerIndent(file, collection);
  const add = (lines: string) => insert(file, offset, adaptText(file, offset, lines, indent));
  if (comma !== undefined) return [add(`\n${withComma(collection, text)}`)];
  const usesCommas =
    collection.kind === "tuple" || collection.items.some((item) => commaAfter(file, item.end) !== undefined);
  if (!usesCommas) return [add(`\n${text}`)];
  if (!endsWithHeredoc(textOf(file.span(anchor)))) return [insert(file, anchor.end, ","), add(`\n${text}`)];
  return [add(collection.kind === "tuple" ? `\n,\n${text}` : `\n${text}`)];
}

function addFirstItem(file: SourceFile, collection: Collection, text: string): Edit[] {
  const closer = collection.end - 1;
  const start = skipSpacesBack(file, closer);
  const isOpen = startsLine(file, closer);
  if (!isOpen && !text.includes("\n")) {
    return [{ file, start, end: closer, text: collection.kind === "tuple" ? text : ` ${text} ` }];
  }
  const item = collection.kind === "tuple" && !endsWithHeredoc(text) ? `${text},` : text;
  const line = adaptText(file, closer, `\n${item}`, innerIndent(file, collection));
  if (isOpen) return [insert(file, file.lineRange(file.positionAt(closer).line - 1).end, line)];
  return [
    { file, start, end: closer, text: line + file.lineEndAt(closer) + file.indentAt(collection.start) },
  ];
}

/** The anchor shares its last line with the next item or the closing bracket. */
function addInline(
  file: SourceFile,
  collection: Collection,
  anchor: Range,
  comma: number | undefined,
  text: string,
): Edit[] {
  const lastLine = { start: file.lineRangeAt(anchor.end).start, end: anchor.end };
  const joinsLongItems = spansLines(file, anchor.start, anchor.end) && text.includes("\n");
  // `terraform fmt` indents a line such as `}, {` like the fields, and by one more what it leaves open.
  const joint = textOf(file.span(lastLine)) + text.slice(0, text.indexOf("\n"));
  const indented = joinsLongItems && openBrackets(joint) > 0 ? text.replace(/\n(?=.+\n)/g, "\n  ") : text;
  const item = endsWithHeredoc(text) ? `${text}\n` : indented;
  const adapted = adaptText(file, anchor.end, item, file.indentAt(collection.start));
  const added =
    comma === undefined ? insert(file, anchor.end, `, ${adapted}`) : insert(file, comma + 1, ` ${adapted},`);
  if (!joinsLongItems || file.indentAt(anchor.end) !== file.indentAt(collection.start)) return [added];
  return [insert(file, lastLine.start, indentUnit(file)), added];
}

function removeFromCollection(file: SourceFile, collection: Collection, item: Range): Edit[] {
  const comma = commaAfter(file, item.end);
  const end = comma === undefined ? item.end : comma + 1;
  const whole = removeLines(file, { start: item.start, end });
  if (whole) return whole;

  const items: readonly Range[] = collection.items;
  if (items.length === 1) return removeInline(file, { start: collection.start + 1, end: collection.end - 1 });
  const index = items.findIndex(({ start }) => start === item.start);
  const previous = items[index - 1];
  const next = items[index + 1];
  if (!previous) return removeInline(file, { start: item.start, end: next?.start ?? skipSpaces(file, end) });
  if (endsWithHeredoc(textOf(file.span(previous)))) return removeInline(file, { start: item.start, end });

  const edits = removeInline(file, { start: previous.end, end: item.end });
  // The previous item's `}, {` line may now close the list, and then belongs at the list's own depth.
  const line = file.lineRangeAt(previous.end);
  if (next || !spansLines(file, previous.start, previous.end) || !spansLines(file, previous.end, item.end)) {
    return edits;
  }
  const indent = { start: line.start, end: skipSpaces(file, line.start) };
  return [{ file, ...indent, text: file.indentAt(item.end) }, ...edits];
}

function withComma(collection: Collection, text: string): string {
  if (!endsWithHeredoc(text)) return `${text},`;
  return collection.kind === "tuple" ? `${text}\n,` : text;
}

function innerIndent(file: SourceFile, collection: Collection): string {
  return file.indentAt(collection.start) + indentUnit(file);
}
