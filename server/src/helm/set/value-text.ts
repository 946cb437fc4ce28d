import { toText } from "../../terraform/values/convert.js";
import { knownString } from "../../terraform/values/inspect.js";
import { Mark } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import type { SetEntry } from "./entry.js";

/** The text of a value that the `set` grammar parses. Undefined for lists, maps, null and `literal`. */
export function valueText({ kind, value, type }: SetEntry): Text | undefined {
  if (kind === "set_list" || knownString(type) === "literal") return undefined;
  return toText(value)?.withMarks(kind === "set" ? Mark.none : Mark.sensitive);
}

/** The offsets at which one of `wanted` stands without a backslash. */
export function unescapedOffsets(chars: string, wanted: string): number[] {
  const offsets: number[] = [];
  for (let offset = 0; offset < chars.length; offset++) {
    if (chars[offset] === "\\") offset++;
    else if (wanted.includes(chars.charAt(offset))) offsets.push(offset);
  }
  return offsets;
}
