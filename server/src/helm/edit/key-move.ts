import type { Edit } from "../../text/edit.js";
import type { SourceFile } from "../../text/source.js";

export interface KeyMove {
  readonly from: readonly string[];
  readonly to: readonly string[];
}

/** One edit, of whole lines, that gives a file the text which several steps have led to. */
export function editTo(file: SourceFile, text: string): Edit[] {
  const [before, after] = [file.text.split(/(?<=\n)/), text.split(/(?<=\n)/)];
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const start = before.slice(0, head).join("").length;
  const end = before.slice(0, before.length - tail).join("").length;
  return [{ file, start, end, text: after.slice(head, after.length - tail).join("") }];
}
