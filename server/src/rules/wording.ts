import { hasMark, Mark } from "../terraform/values/marks.js";
import { HOLE, type Text } from "../terraform/values/text.js";

const MAX_QUOTED_LENGTH = 100;

/** Users' text for a message: on one line, cut short, with unknown parts as "…" and secrets hidden. */
export function quoted(text: Text | string): string {
  if (typeof text !== "string" && hasMark(text, Mark.sensitive)) return "(sensitive value)";
  const line = (typeof text === "string" ? text : text.chars).replaceAll(HOLE, "…").replace(/\r?\n/g, "\\n");
  return `"${line.length > MAX_QUOTED_LENGTH ? `${line.slice(0, MAX_QUOTED_LENGTH).toWellFormed()}…` : line}"`;
}
