import path from "node:path";
import { hasMark, Mark, MASK } from "../terraform/values/marks.js";
import { HOLE, type Text } from "../terraform/values/text.js";
import { truncated } from "../text/phrases.js";
import type { Span } from "../text/source.js";

const MAX_QUOTED_LENGTH = 100;

/** Users' text for a message: on one line, cut short, with unknown parts as "…" and secrets hidden. */
export function quoted(text: Text | string): string {
  if (typeof text !== "string" && hasMark(text, Mark.sensitive)) return MASK;
  const line = (typeof text === "string" ? text : text.chars).replaceAll(HOLE, "…").replace(/\r?\n/g, "\\n");
  return `"${truncated(line, MAX_QUOTED_LENGTH)}"`;
}

/** Such as "on line 12" or "in values.yaml on line 3", for a message shown at `from`. */
export function placeName({ file, start }: Span, from: Span | undefined): string {
  const line = `on line ${file.positionAt(start).line + 1}`;
  return file === from?.file ? line : `in ${path.basename(file.path)} ${line}`;
}
