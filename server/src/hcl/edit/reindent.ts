import { type Range, SourceFile } from "../../text/source.js";
import { parseHcl } from "../parse.js";
import { allAttributes, descendants } from "../query.js";
import { mask } from "./cells.js";
import { openBrackets } from "./layout.js";

/**
 * Indents attributes by their brackets, as `terraform fmt` does. The first line is left for the caller to
 * indent; the others start from `indent`. Strings keep their values.
 */
export function reindent(code: string, indent: string, unit: string): string {
  const { body, comments } = parseHcl(new SourceFile("", code));
  const templates = allAttributes(body)
    .flatMap(({ value }) => [...descendants(value)])
    .filter((node) => node.kind === "template");
  const heredocs = templates.filter(({ style }) => style === "heredoc");
  const texts = templates.flatMap(({ parts }) => parts.filter(({ kind }) => kind === "text"));
  const levels: number[] = [];
  let start = 0;
  const lines = mask(code, [...heredocs, ...texts, ...comments], "s")
    .split("\n")
    .map((masked, index) => {
      const line = { start, end: start + masked.length };
      start = line.end + 1;
      const text = code.slice(line.start, line.end);
      if (masked.trim() === "") return text.replace(/[ \t]+/, "");
      const margin = indent + unit.repeat(depthOf(levels, openBrackets(masked)));
      const old = /^[ \t]*/.exec(text)?.[0] ?? "";
      const extra = margin.startsWith(old) && index > 0 ? margin.slice(old.length) : "";
      const rest = text.slice(old.length);
      return (index > 0 ? margin : "") + (canShift(code, line, heredocs) ? shift(rest, extra) : rest);
    });
  return lines.join("\n");
}

/** A line that opens brackets adds one level, however many they are. */
function depthOf(levels: number[], opened: number): number {
  if (opened > 0) return levels.push(opened) - 1;
  for (let closed = -opened; closed > 0 && levels.length > 0;) {
    const open = levels.pop() ?? 0;
    if (open > closed) levels.push(open - closed);
    closed -= open;
  }
  return levels.length;
}

/** `<<-` strips a common margin, but `~` changes which lines count toward it. */
function canShift(code: string, line: Range, heredocs: readonly Range[]): boolean {
  const inside = heredocs.filter(({ start }) => line.start <= start && start < line.end);
  return inside.length === 1 && inside.every(({ start, end }) => /^<<-[^~]*$/.test(code.slice(start, end)));
}

function shift(heredoc: string, extra: string): string {
  return heredoc.replace(/\n(?=[^\n]*\S)/g, `\n${extra}`);
}
