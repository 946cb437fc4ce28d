import { adaptText, endsWithHeredoc, isJsonFile, startsLine } from "../hcl/edit/layout.js";
import { escapeLiteral, formatKey } from "../hcl/edit/quote.js";
import { expressionsAt } from "../hcl/edit/syntax.js";
import { replace, surround, type Edit } from "../text/edit.js";
import { textOf, type Span } from "../text/source.js";
import { isInvalidEscape, isVerbatim, type Quoting, type Run, type Text } from "./values/text.js";
import type { Origin } from "./values/value.js";

/** Literal text, or an expression to interpolate. */
export type TextPiece = string | { readonly expression: string };

/** Literal source to replace, with the characters of a split escape that have to be written again. */
interface Target extends Span {
  readonly quoting: Quoting;
  readonly before: string;
  readonly after: string;
}

/**
 * Replaces characters of a string where they are written, or inserts some when `start` equals `end`.
 * Undefined where they are computed, or where the literal cannot hold the replacement.
 */
export function rewriteText(
  text: Text,
  start: number,
  end: number,
  replacement: string | readonly TextPiece[],
): Edit[] | undefined {
  const targets = start === end ? insertionTarget(text, start) : replacementTargets(text, start, end);
  if (!targets?.length) return undefined;
  const pieces = typeof replacement === "string" ? [replacement] : replacement;
  const edits = targets.map((target, index) =>
    writeAt(target, joinText([target.before, ...(index === 0 ? pieces : []), target.after])),
  );
  return edits.every((edit) => edit !== undefined) ? edits : undefined;
}

/** Puts source text around an expression. Undefined in JSON. */
export function wrapExpression(origin: Origin, before: string, after: string): Edit[] | undefined {
  const { file, start } = origin;
  if (isJsonFile(file)) return undefined;
  const closing = endsWithHeredoc(textOf(origin)) ? `\n${after}` : after;
  return surround(origin, adaptText(file, start, before), adaptText(file, start, closing));
}

function insertionTarget(text: Text, offset: number): Target[] | undefined {
  const candidates = [...text.entries()].filter(
    ([at, run]) => run.quoting && at <= offset && offset <= at + run.text.length,
  );
  // Between two literals, the outer one is less likely to be shared. A new line belongs with its text.
  const rank = ([at, run]: [number, Run]) =>
    2 * (run.via?.length ?? 0) + (at + run.text.length === offset && run.text.endsWith("\n") ? 1 : 0);
  const [best] = candidates.sort((a, b) => rank(a) - rank(b));
  const target = best && targetIn(best[1], offset - best[0], offset - best[0]);
  return target && [target];
}

function replacementTargets(text: Text, start: number, end: number): Target[] | undefined {
  const targets: Target[] = [];
  for (const [at, run] of text.entries()) {
    const from = Math.max(start - at, 0);
    const to = Math.min(end - at, run.text.length);
    if (from >= to) continue;
    const target = targetIn(run, from, to);
    if (!target) return undefined;
    const last = targets.at(-1);
    if (last && continues(last, target)) {
      targets[targets.length - 1] = { ...last, end: target.end, after: target.after };
    } else if (
      targets.some((it) => it.file === target.file && it.start < target.end && target.start < it.end)
    ) {
      // One literal, interpolated twice.
      return undefined;
    } else targets.push(target);
  }
  return targets;
}

/** Only a heredoc's margin may lie between them. */
function continues(first: Target, second: Target): boolean {
  if (first.file !== second.file || first.end > second.start) return false;
  return first.file.text.slice(first.end, second.start).trim() === "";
}

function targetIn(run: Run, from: number, to: number): Target | undefined {
  const { span, quoting } = run;
  if (!span || !quoting) return undefined;
  const whole = { file: span.file, start: span.start, end: span.end, quoting, before: "", after: "" };
  if (to === 0) return { ...whole, end: span.start };
  if (from === run.text.length) return { ...whole, start: span.end };
  if (isVerbatim(run) && !isInvalidEscape(run))
    return { ...whole, start: span.start + from, end: span.start + to };
  return { ...whole, before: run.text.slice(0, from), after: run.text.slice(to) };
}

function joinText(pieces: readonly TextPiece[]): TextPiece[] {
  const joined: TextPiece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (typeof piece === "string" && typeof last === "string") joined[joined.length - 1] = last + piece;
    else joined.push(piece);
  }
  return joined;
}

function writeAt(target: Target, pieces: readonly TextPiece[]): Edit | undefined {
  const { quoting } = target;
  const isLiteral = pieces.every((piece) => typeof piece === "string");
  if (quoting === "name") return isLiteral ? rewriteBareKey(target, pieces.join("")) : undefined;
  if (!isLiteral && (quoting === "plain" || quoting === "json")) return undefined;

  const source = pieces
    .map((piece, index) => {
      if (typeof piece !== "string") return `\${${piece.expression}}`;
      const escaped = escapeLiteral(piece, quoting);
      // A `$` would escape the interpolation after it.
      return index < pieces.length - 1 ? escaped.replace(/\$+$/, (dollars) => `\${"${dollars}"}`) : escaped;
    })
    .join("");
  const joined = quoting === "plain" ? source : guardEdges(target, source);
  if (joined === undefined) return undefined;
  if (quoting === "quoted" || quoting === "json") return replace(target, joined);
  const edit = replace(target, fitLines(target, joined));
  return quoting === "heredoc" && joinsClosingMarker(edit) ? undefined : edit;
}

/** A heredoc cannot do without its last line end. */
function joinsClosingMarker({ file, start, end, text }: Edit): boolean {
  // The marker may be indented, so a margin that is left before it does no harm.
  const before = file.text.slice(file.lineRangeAt(start).start, start) + text;
  if (file.text[end - 1] !== "\n" || /(^|\n)[ \t]*$/.test(before)) return false;
  const lineEnd = file.lineRangeAt(end).end;
  return expressionsAt(file, start).some(
    (node) => node.kind === "template" && end < node.end && node.end <= lineEnd,
  );
}

/** Keeps new text from forming or escaping a `${` or `%{` together with its neighbours. */
function guardEdges({ file, start, end }: Span, source: string): string | undefined {
  const previous = file.text.charAt(start - 1);
  const following = file.text.slice(end, end + 2);
  const leading = /[$%]/.test(previous) && (source + following).startsWith("{") ? previous : "";
  if (previous === "$" && source.startsWith("${")) return undefined;
  const last = (previous + source).slice(-1);
  if (!/[$%]/.test(last)) return leading + source;
  if (following === `${last}{`) return undefined;
  return leading + source + (source && following.startsWith("{") ? last : "");
}

/** Gives new lines the file's line ends, and the margin that `<<-` will strip again. */
function fitLines(target: Target, source: string): string {
  const { file, start, end } = target;
  const margin = target.quoting === "heredoc" ? heredocMargin(target) : "";
  const isLineStart = (offset: number) => file.text[offset - 1] === "\n";
  const lines = source.split(/\r?\n/).map((line, index, all) => {
    const isEmpty = line === "" && (index < all.length - 1 || isLineStart(end));
    return isEmpty || (index === 0 && !isLineStart(start)) ? line : margin + line;
  });
  return lines.join(file.lineEndAt(start));
}

function heredocMargin({ file, start }: Span): string {
  const template = expressionsAt(file, start).findLast((node) => node.kind === "template");
  const first = template?.parts.find(
    (part) => startsLine(file, part.start) && (part.kind !== "text" || !/^\s*\n/.test(part.text)),
  );
  return first ? file.text.slice(file.lineRangeAt(first.start).start, first.start) : "";
}

function rewriteBareKey({ file, start, end }: Span, text: string): Edit {
  const line = file.lineRangeAt(start);
  const head = /[\p{ID_Continue}-]*$/u.exec(file.text.slice(line.start, start))?.[0] ?? "";
  const tail = /^[\p{ID_Continue}-]*/u.exec(file.text.slice(end, line.end))?.[0] ?? "";
  return { file, start: start - head.length, end: end + tail.length, text: formatKey(head + text + tail) };
}
