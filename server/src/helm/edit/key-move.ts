import { sharedEnds } from "../../text/collections.js";
import type { Edit } from "../../text/edit.js";
import type { SourceFile } from "../../text/source.js";

export interface KeyMove {
  readonly from: readonly string[];
  readonly to: readonly string[];
}

/** One edit, of whole lines, that gives a file the text which several steps have led to. */
export function editTo(file: SourceFile, text: string): Edit[] {
  const [before, after] = [file.text.split(/(?<=\n)/), text.split(/(?<=\n)/)];
  const { head, tail } = sharedEnds(before, after);
  const start = before.slice(0, head).join("").length;
  const end = before.slice(0, before.length - tail).join("").length;
  return [{ file, start, end, text: after.slice(head, after.length - tail).join("") }];
}
