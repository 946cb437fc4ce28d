import { append } from "./collections.js";
import type { Range, SourceFile, Span } from "./source.js";

export interface Edit extends Span {
  readonly text: string;
}

export function replace({ file, start, end }: Span, text: string): Edit {
  return { file, start, end, text };
}

export function insert(file: SourceFile, offset: number, text: string): Edit {
  return { file, start: offset, end: offset, text };
}

export function surround(span: Span, before: string, after: string): Edit[] {
  return [insert(span.file, span.start, before), insert(span.file, span.end, after)];
}

/** For edits of text that one literal gives several times, as the separator of a `join` does. */
export function withoutRepeats(edits: readonly Edit[] | undefined): Edit[] | undefined {
  return edits && [...new Map(edits.map((edit) => [`${edit.start} ${edit.file.path}`, edit])).values()];
}

/** Edits must not overlap. Insertions at one offset keep their order. */
export function applyEdits(text: string, edits: readonly (Range & { readonly text: string })[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < copied) throw new Error(`edits overlap at offset ${edit.start}`);
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

export function editsByFile(edits: readonly Edit[]): Map<SourceFile, Edit[]> {
  const groups = new Map<SourceFile, Edit[]>();
  for (const edit of edits) append(groups, edit.file, edit);
  return groups;
}

/** Equal for equal edits. */
export function identityOfEdits(edits: readonly Edit[]): string {
  return JSON.stringify(edits.map(({ file, start, end, text }) => [file.path, start, end, text]));
}
