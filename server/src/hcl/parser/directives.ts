import type { Range } from "../../text/source.js";
import type { Expression, Interpolation, Loop, TemplatePart, TemplateText } from "../ast.js";
import type { Cursor } from "./cursor.js";
import { readExpression } from "./expression.js";
import { readLoop } from "./loop.js";

/** A template's content in the order written, before `%{ if }` and `%{ for }` are paired with their ends. */
export type Piece = TemplateText | Interpolation | DirectivePiece;

interface DirectivePiece extends Range {
  readonly kind: "directive";
  /** Undefined when it is broken. */
  readonly directive: Directive | undefined;
}

type Opening =
  | { readonly keyword: "if"; readonly condition: Expression }
  | { readonly keyword: "for"; readonly loop: Loop };
type Directive = Opening | { readonly keyword: "else" | "endif" | "endfor" };

export function readDirective(cursor: Cursor): Directive | undefined {
  if (cursor.acceptKeyword("if")) return { keyword: "if", condition: readExpression(cursor) };
  if (cursor.acceptKeyword("for")) {
    const loop = readLoop(cursor);
    return loop && { keyword: "for", loop };
  }
  const keyword = (["else", "endif", "endfor"] as const).find((word) => cursor.acceptKeyword(word));
  if (!keyword) cursor.failExpecting("if, else, endif, for or endfor (write %%{ for a literal %{)");
  return keyword && { keyword };
}

interface OpenDirective {
  readonly range: Range;
  readonly opening: Opening;
  readonly body: TemplatePart[];
  whenFalse?: TemplatePart[];
}

/** When directives do not pair up, what they govern is unknown, and becomes one invalid interpolation. */
export function nestDirectives(cursor: Cursor, pieces: readonly Piece[]): TemplatePart[] {
  const [only] = pieces;
  if (pieces.length === 1 && only?.kind === "text" && only.text !== "") return [only];
  const root: TemplatePart[] = [];
  const open: OpenDirective[] = [];
  const currentParts = () => open.at(-1)?.whenFalse ?? open.at(-1)?.body ?? root;
  const giveUpAt = (range: Range): TemplatePart[] => {
    const rest = { start: (open[0]?.range ?? range).start, end: pieces.at(-1)?.end ?? range.end };
    return [...root, { kind: "interpolation", ...rest, expression: { kind: "invalid", ...rest } }];
  };
  let deepest = 0;

  for (const piece of pieces) {
    if (piece.kind !== "directive") {
      if (piece.kind !== "text" || piece.text !== "") currentParts().push(piece);
      continue;
    }
    const { directive } = piece;
    const innermost = open.at(-1);
    if (!directive) return giveUpAt(piece);
    if (directive.keyword === "if" || directive.keyword === "for") {
      if (open.length === deepest && !cursor.grow()) return giveUpAt(piece);
      deepest = Math.max(deepest, open.push({ range: piece, opening: directive, body: [] }));
    } else if (directive.keyword === "else" && innermost?.opening.keyword === "if" && !innermost.whenFalse) {
      innermost.whenFalse = [];
    } else if (innermost && directive.keyword === `end${innermost.opening.keyword}`) {
      open.pop();
      currentParts().push(closeDirective(innermost, piece.end));
    } else {
      const owner = directive.keyword === "endfor" ? "for" : "if";
      cursor.fail(piece, `This %{ ${directive.keyword} } has no %{ ${owner} } to belong to.`);
      return giveUpAt(piece);
    }
  }

  const unclosed = open.at(-1);
  if (!unclosed) return root;
  const { keyword } = unclosed.opening;
  cursor.fail(unclosed.range, `This %{ ${keyword} } is never closed. Add %{ end${keyword} }.`);
  return giveUpAt(unclosed.range);
}

function closeDirective({ range, opening, body, whenFalse = [] }: OpenDirective, end: number): TemplatePart {
  const { start } = range;
  if (opening.keyword === "for") return { kind: "template-for", start, end, ...opening.loop, body };
  return { kind: "template-if", start, end, condition: opening.condition, whenTrue: body, whenFalse };
}
