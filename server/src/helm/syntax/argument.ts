import type { Attribute, Body } from "../../hcl/ast.js";
import { endsWithHeredoc, lineEndAfter } from "../../hcl/edit/layout.js";
import { blockTypeOf, type Part } from "../../knowledge/provider-schema.js";
import { nestedType } from "../../terraform/modules/declaration.js";
import { type Edit, replace } from "../../text/edit.js";
import { writeDynamic } from "./dynamic.js";
import type { Excerpts } from "./excerpt.js";
import { type Item, type Placed, placeItems, withSpaceBefore } from "./placement.js";

/** One object, or an expression that gives a list of them. */
interface Piece {
  readonly code: string;
  readonly isList: boolean;
  readonly optional?: string | undefined;
  readonly above: readonly string[];
  readonly behind: string;
}

/** The blocks and arguments of a part, in source order. */
export function itemsOfPart(body: Body, part: Part): Item[] {
  return [
    ...body.attributes.filter(({ name }) => name.text === blockTypeOf(part) || name.text === part.argument),
    ...body.blocks.filter((block) => nestedType(block) === blockTypeOf(part)),
  ].sort((a, b) => a.start - b.start);
}

/**
 * Joins a part's items into one argument in the place of the first. The first edit writes it, with lines
 * that are not indented yet, and the others remove the rest.
 */
export function writeArgument(body: Body, part: Part, excerpts: Excerpts): Edit[] {
  const { file } = excerpts;
  const [first, ...others] = placeItems(file, body, itemsOfPart(body, part));
  if (!first || (others.length === 0 && isDone(first.item, part))) return [];
  const pieces = [first, ...others].flatMap((placed) => piecesOf(placed, part, excerpts));
  const lines = (parts: readonly string[]) => excerpts.lines(first, parts);
  const [only] = pieces;
  const text =
    only && pieces.length === 1
      ? lines([...only.above, `${part.argument} = ${writeAlone(only, part, lines)}${only.behind}`])
      : `${part.argument} = ${writeJoined(pieces, part, lines)}`;
  return [
    replace(file.span(first), text),
    ...others.map((placed) => replace(file.span(withSpaceBefore(file, placed)), "")),
  ];
}

type Lines = (lines: readonly string[]) => string;

function isDone(item: Item, part: Part): boolean {
  return (
    item.kind === "attribute" &&
    item.name.text === part.argument &&
    !(part.shape === "list" && item.value.kind === "object")
  );
}

function writeAlone({ code, isList, optional }: Piece, part: Part, lines: Lines): string {
  if (part.shape === "list") return isList ? code : lines(["[", `${code},`, "]"]);
  return isList ? (optional ?? `one(${code})`) : code;
}

function writeJoined(pieces: readonly Piece[], part: Part, lines: Lines): string {
  const runs: Piece[][] = [];
  for (const piece of pieces) {
    const run = runs.at(-1);
    if (run && !piece.isList && !run[0]?.isList) run.push(piece);
    else runs.push([piece]);
  }
  const listed = ({ above, code, behind }: Piece) =>
    lines([...above, ...(endsWithHeredoc(code) ? [code, `,${behind}`] : [`${code},${behind}`])]);
  const tuple = (run: readonly Piece[]) => lines(["[", ...run.map(listed), "]"]);
  if (!pieces.some(({ isList }) => isList)) return tuple(pieces);
  const lists = runs.flatMap((run) => (run[0]?.isList ? run.map(listed) : `${tuple(run)},`));
  return part.shape === "list" ? lines(["concat(", ...lists, ")"]) : lines(["one(concat(", ...lists, "))"]);
}

function piecesOf({ item, above, behind }: Placed, part: Part, excerpts: Excerpts): Piece[] {
  const writeObject = (body: Body, inner: Excerpts) =>
    inner.text(
      body,
      part.parts.flatMap((nested) => writeArgument(body, nested, inner)),
    );
  if (item.kind === "attribute") return piecesOfAttribute(item, above, behind, part, excerpts);
  const dynamic = item.type.text === "dynamic" ? writeDynamic(item, excerpts, writeObject) : undefined;
  if (dynamic) {
    const { list, optional, comments } = dynamic;
    return [{ code: list, isList: true, optional, above: [above, ...comments], behind }];
  }
  const comments = excerpts.commentsBeside(item, [item.body]);
  return [{ code: writeObject(item.body, excerpts), isList: false, above: [above, ...comments], behind }];
}

function piecesOfAttribute(
  item: Attribute,
  above: string,
  behind: string,
  part: Part,
  excerpts: Excerpts,
): Piece[] {
  const { value } = item;
  if (value.kind !== "tuple" || value.items.length === 0) {
    const code = value.kind === "literal" ? "[]" : excerpts.text(value);
    const comments = excerpts.commentsBeside(item, value.kind === "literal" ? [] : [value]);
    return [
      { code, isList: part.shape === "list" && value.kind !== "object", above: [above, ...comments], behind },
    ];
  }
  const { file } = excerpts;
  let start = item.start;
  return value.items.map((element, index) => {
    const before = excerpts.commentsBeside({ start, end: element.start }, []);
    const isLast = index === value.items.length - 1;
    const afterComma = element.end + Number(file.text[element.end] === ",");
    start = isLast ? item.end : (lineEndAfter(file, afterComma) ?? element.end);
    const after = excerpts.commentsBeside({ start: element.end, end: start }, []);
    return {
      code: excerpts.text(element),
      isList: false,
      above: index === 0 ? [above, ...before] : before,
      behind: (after.length > 0 ? ` ${excerpts.lines(item, after)}` : "") + (isLast ? behind : ""),
    };
  });
}
