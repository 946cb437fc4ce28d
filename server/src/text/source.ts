/** UTF-16 offsets; `end` is exclusive. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

export interface Span extends Range {
  readonly file: SourceFile;
}

/** Both start at 0, and `character` counts UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** One version of a file's text. */
export class SourceFile {
  #lineStarts: number[] | undefined;

  constructor(
    readonly path: string,
    /** Without the byte order mark, as editors show it. */
    readonly text: string,
    readonly hasByteOrderMark = false,
  ) {}

  get lineStarts(): readonly number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      for (let at = this.text.indexOf("\n"); at >= 0; at = this.text.indexOf("\n", at + 1)) {
        this.#lineStarts.push(at + 1);
      }
    }
    return this.#lineStarts;
  }

  span(range: Range): Span {
    return { file: this, start: range.start, end: range.end };
  }

  positionAt(offset: number): Position {
    const line = lastAtOrBelow(this.lineStarts, offset);
    return { line, character: offset - (this.lineStarts[line] ?? 0) };
  }

  offsetAt({ line, character }: Position): number {
    const { start, end } = this.lineRange(line);
    return Math.min(start + character, end);
  }

  /** The line without its line end. */
  lineRange(line: number): Range {
    const start = this.lineStarts[line] ?? this.text.length;
    const next = this.lineStarts[line + 1];
    if (next === undefined) return { start, end: this.text.length };
    return { start, end: this.text[next - 2] === "\r" ? next - 2 : next - 1 };
  }

  lineRangeAt(offset: number): Range {
    return this.lineRange(this.positionAt(offset).line);
  }

  indentAt(offset: number): string {
    const { start, end } = this.lineRangeAt(offset);
    return /^[ \t]*/.exec(this.text.slice(start, end))?.[0] ?? "";
  }

  /** The line end in use around an offset, since files can mix them. */
  lineEndAt(offset: number): string {
    const next = this.text.indexOf("\n", offset);
    const nearest = next >= 0 ? next : this.text.lastIndexOf("\n");
    return this.text[nearest - 1] === "\r" ? "\r\n" : "\n";
  }
}

export function textOf({ file, start, end }: Span): string {
  return file.text.slice(start, end);
}

/** The end counts, so that a cursor just after a word is still on it. */
export function touches(range: Range, offset: number): boolean {
  return range.start <= offset && offset <= range.end;
}

export function isWithin(inner: Range, outer: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function encloses(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && isWithin(inner, outer);
}

/** For text that is not a file's. */
export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
}

/** The index of the last number in a sorted list that does not exceed `target`, or 0. */
export function lastAtOrBelow(sorted: readonly number[], target: number): number {
  let low = 0;
  let high = sorted.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] ?? 0) <= target) low = middle;
    else high = middle - 1;
  }
  return low;
}
