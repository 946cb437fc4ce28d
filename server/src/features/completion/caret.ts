import { isVerbatim, type Run, type Text } from "../../terraform/values/text.js";
import { type Range, touches } from "../../text/source.js";
import { type Cursor, isOn } from "../cursor.js";

/** The cursor's place in an evaluated string, which may have been written far from where it is used. */
export interface Caret {
  readonly text: Text;
  readonly offset: number;
  readonly run: Run;
}

/** Undefined unless the cursor is on literal text that the string is made of. */
export function caretIn(text: Text, cursor: Cursor): Caret | undefined {
  for (const [start, run] of text.entries()) {
    if (!run.quoting || !isOn(cursor, run.span)) continue;
    const inner = cursor.offset - run.span.start;
    // The end of a heredoc's line is the start of the next, which may not be the next in the string.
    if (inner > 0 && cursor.offset === run.span.end && run.text.endsWith("\n") && run.quoting === "heredoc")
      continue;
    return { text, run, offset: start + (isVerbatim(run) || inner === 0 ? inner : run.text.length) };
  }
  return undefined;
}

/** Where a part of the string around the caret is written. Undefined when it is put together from pieces. */
export function sourceRange({ text }: Caret, part: Range, cursor: Cursor): Range | undefined {
  if (part.start === part.end) return { start: cursor.offset, end: cursor.offset };
  const runs = text.slice(part.start, part.end).runs.filter((run) => run.text);
  const [first, last] = [runs[0]?.span, runs.at(-1)?.span];
  if (first?.file !== cursor.file || last?.file !== cursor.file) return undefined;
  const range = { start: first.start, end: last.end };
  const isOnePiece = !/\n|\$\{/.test(cursor.file.text.slice(range.start, range.end));
  return isOnePiece && touches(range, cursor.offset) ? range : undefined;
}
