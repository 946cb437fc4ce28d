import type { Quoting } from "../../hcl/edit/quote.js";
import { lastAtOrBelow, type Span } from "../../text/source.js";
import { Mark, type Marks } from "./marks.js";
import type { Origin, UnknownValue, Value } from "./value.js";

/** Stands for one unknown part, so that partly known text can be searched and parsed like any other. */
export const HOLE = "\uFFFC";

export type { Quoting };

/** A stretch of text with one source. Empty ones are kept for their marks. */
export interface Run {
  readonly text: string;
  readonly marks: Marks;
  /** The literal text, or else the expression that computed it. */
  readonly span?: Span | undefined;
  /** Present when `span` is literal text that can be rewritten in place. */
  readonly quoting?: Quoting | undefined;
  /** Present when `text` is the `HOLE`. */
  readonly hole?: UnknownValue;
  /** The `${…}` that brought the text here, outermost first. */
  readonly via?: readonly Passage[];
}

export interface Passage {
  /** With its `${` and `}`. */
  readonly span: Span;
  readonly expression: Origin;
  readonly value: Value;
}

/** A string that remembers where each character came from, and which parts are unknown. */
export class Text {
  static readonly empty = new Text([]);

  readonly chars: string;
  readonly marks: Marks;
  readonly isKnown: boolean;
  #runStarts: number[] | undefined;

  constructor(readonly runs: readonly Run[]) {
    let chars = "";
    let marks: Marks = Mark.none;
    let isKnown = true;
    for (const run of runs) {
      chars += run.text;
      marks |= run.marks;
      if (run.hole) isKnown = false;
    }
    this.chars = chars;
    this.marks = marks;
    this.isKnown = isKnown;
  }

  static computed(text: string, span?: Span, marks: Marks = Mark.none): Text {
    return new Text([{ text, span, marks }]);
  }

  static literal(text: string, span: Span, quoting: Quoting): Text {
    return new Text([{ text, span, quoting, marks: Mark.none }]);
  }

  static hole(hole: UnknownValue): Text {
    return new Text([{ text: HOLE, span: hole.origin, hole, marks: hole.marks }]);
  }

  static concat(texts: readonly Text[]): Text {
    const runs: Run[] = [];
    // `flatMap` is several times slower, and every template comes through here.
    for (const text of texts) for (const run of text.runs) runs.push(run);
    return new Text(runs);
  }

  get #starts(): readonly number[] {
    let end = 0;
    return (this.#runStarts ??= this.runs.map(({ text }) => (end += text.length) - text.length));
  }

  get length(): number {
    return this.chars.length;
  }

  get holes(): UnknownValue[] {
    return this.runs.flatMap((run) => run.hole ?? []);
  }

  /** Each run with its offset. */
  *entries(): Generator<[number, Run]> {
    for (const [index, run] of this.runs.entries()) yield [this.#starts[index] ?? 0, run];
  }

  runAt(offset: number): Run | undefined {
    return this.runs[lastAtOrBelow(this.#starts, offset)];
  }

  /** Empty runs at either edge are included. */
  slice(start: number, end = this.length): Text {
    if (start <= 0 && end >= this.length) return this;
    const runs: Run[] = [];
    for (let index = lastAtOrBelow(this.#starts, start - 1); index < this.runs.length; index++) {
      const run = this.runs[index];
      const offset = this.#starts[index] ?? 0;
      if (!run || offset > end) break;
      const from = Math.max(start - offset, 0);
      const to = Math.min(end - offset, run.text.length);
      if (from < to || (run.text === "" && offset >= start)) runs.push(sliceRun(run, from, to));
    }
    return new Text(runs);
  }

  withMarks(marks: Marks): Text {
    if (marks === Mark.none) return this;
    if (this.runs.length === 0) return Text.computed("", undefined, marks);
    return new Text(this.runs.map((run) => ({ ...run, marks: run.marks | marks })));
  }

  through(passage: Passage): Text {
    return new Text(this.runs.map((run) => ({ ...run, via: [passage, ...(run.via ?? [])] })));
  }

  /** The narrowest source text that all of this text comes from, or else the source of its start. */
  get span(): Span | undefined {
    const first = this.runs.find((run) => run.span && run.text) ?? this.runs[0];
    const last = this.runs.findLast((run) => run.span && run.text) ?? first;
    if (!first || !last) return undefined;
    let depth = 0;
    while (first.via?.[depth] && first.via[depth] === last.via?.[depth]) depth++;
    const from = first.via?.[depth]?.span ?? first.span;
    const to = last.via?.[depth]?.span ?? last.span;
    if (!from || to?.file !== from.file || to.end < from.end) return from;
    return { file: from.file, start: from.start, end: to.end };
  }
}

/** Whether offsets in the run are offsets in its source, which an escape's are not. */
export function isVerbatim(run: Run): run is Run & { readonly span: Span } {
  return !!run.quoting && !!run.span && run.span.end - run.span.start === run.text.length;
}

function sliceRun(run: Run, from: number, to: number): Run {
  if (from === 0 && to === run.text.length) return run;
  const text = run.text.slice(from, to);
  if (!isVerbatim(run)) return { ...run, text, quoting: undefined };
  return {
    ...run,
    text,
    span: { file: run.span.file, start: run.span.start + from, end: run.span.start + to },
  };
}

/** An escape that HCL rejects. The parser keeps it as written, at the start of a run. */
export function isInvalidEscape(run: Run): boolean {
  return run.quoting === "quoted" && isVerbatim(run) && run.text.startsWith("\\");
}
