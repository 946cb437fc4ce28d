import type { Expression, HclFile } from "../../hcl/ast.js";
import { allAttributes, descendants } from "../../hcl/query.js";
import { touches } from "../../text/source.js";

/** A file's text with just enough added that what is being typed evaluates. Offsets up to the cursor stay. */
export interface Mended {
  readonly text: string;
  /** The length of the word that now stands at the cursor in place of nothing. */
  readonly filler: number;
  /** The cursor is on an object's bare key that has no `=` yet. */
  readonly lacksEquals: boolean;
}

const FILLER = "_";

/** Undefined where the text serves as it is. */
export function mend({ source: { text }, body, comments }: HclFile, offset: number): Mended | undefined {
  if (comments.some(({ start, end }) => start < offset && offset < end)) return undefined;
  const inner = allAttributes(body)
    .filter((attribute) => touches(attribute, offset))
    .flatMap(({ value }) => [...descendants(value)])
    .findLast((expression) => holds(expression, offset));
  const [before, after] = [text.slice(0, offset), text.slice(offset)];
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const filled = { text: before + FILLER + after, filler: FILLER.length, lacksEquals: false };

  // HCL takes no indentation off a heredoc's blank lines.
  if (inner?.kind === "template") return inner.style === "heredoc" && line.trim() === "" ? filled : undefined;
  if (/=\s*$/.test(line) && /^[ \t]*(?:[\r\n,}]|$)/.test(after)) return filled;
  if (inner?.kind !== "object") return undefined;

  const [, quoted, bare] = /(?:^|[{,])\s*(?:("[^"]*)|([\w./-]*))$/.exec(line) ?? [];
  if (quoted === undefined && bare === undefined) return undefined;
  const tail = (quoted ? /^[\w\\./-]*"?/ : /^[\w./-]*/).exec(after)?.[0] ?? "";
  const rest = after.slice(tail.length);
  if (/^[ \t]*[=:]/.test(rest) && (quoted || bare || tail)) return undefined;
  if (quoted) {
    const closed = tail.endsWith('"') ? tail : `${tail}"`;
    return { text: `${before}${closed} = ""${rest}`, filler: 0, lacksEquals: false };
  }
  // The dots and slashes of a key that still lacks its quotes would make it an expression.
  const word = `${bare}${tail}`.replace(/[./]|^[\d-]/g, FILLER);
  const start = before.slice(0, offset - (bare?.length ?? 0));
  return {
    text: `${start}${word || FILLER} = ""${rest}`,
    filler: word ? 0 : FILLER.length,
    lacksEquals: true,
  };
}

function holds(expression: Expression, offset: number): boolean {
  if (expression.kind === "template") return touches(expression.content, offset);
  if (expression.kind === "object") return expression.start < offset && offset < expression.end;
  return expression.kind !== "invalid" && touches(expression, offset);
}
