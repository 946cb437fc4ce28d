import stringWidth from "string-width";
import type { Span } from "../../text/source.js";
import { type Colors, printable } from "../output.js";

/** Longer lines, such as minified JSON, are cut around the span. */
const MAX_BEFORE = 100;
const MAX_MARKED = 160;
const MAX_AFTER = 80;

/** The span's first line, with carets under the span. No other line is shown, as it might hold a secret. */
export function codeFrame({ file, start, end }: Span, paint: Colors["red"], { dim }: Colors): string[] {
  const line = file.lineRangeAt(start);
  const from = Math.min(start, line.end);
  const to = Math.min(end, line.end, from + MAX_MARKED);
  const first = Math.max(line.start, from - MAX_BEFORE);
  const last = Math.min(line.end, to + MAX_AFTER);
  const before = (first > line.start ? "…" : "") + shown(file.text.slice(first, from));
  const marked = shown(file.text.slice(from, to));
  const after = shown(file.text.slice(to, last)) + (last < line.end ? "…" : "");

  const number = String(file.positionAt(start).line + 1).padStart(4);
  const carets = "^".repeat(Math.max(stringWidth(marked), 1));
  return [
    `${dim(`${number} |`)} ${before}${marked}${after}`.trimEnd(),
    `${dim(`${" ".repeat(number.length)} |`)} ${" ".repeat(stringWidth(before))}${paint(carets)}`,
  ];
}

/** Terminals differ on the width of a tab. */
function shown(text: string): string {
  return printable(text).replaceAll("\t", "    ");
}
