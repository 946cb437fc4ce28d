import type { SourceFile, Span } from "./source.js";

const STRETCH_LENGTH = 256;

/** Finds the spans that meet another without a look at all of them, as a file can have thousands. */
export class SpanIndex {
  readonly #stretches = new Map<SourceFile, Span[][]>();

  constructor(spans: Iterable<Span> = []) {
    for (const span of spans) this.add(span);
  }

  add(span: Span): void {
    const stretches = this.#stretches.get(span.file) ?? [];
    this.#stretches.set(span.file, stretches);
    for (let at = stretchOf(span.start); at <= stretchOf(span.end); at++) (stretches[at] ??= []).push(span);
  }

  /** Whether any span overlaps or touches this one, and passes a further test if there is one. */
  meets({ file, start, end }: Span, test: (other: Span) => boolean = () => true): boolean {
    const nearby = this.#stretches.get(file)?.slice(stretchOf(start), stretchOf(end) + 1) ?? [];
    return nearby.some((spans) =>
      spans.some((other) => other.start <= end && start <= other.end && test(other)),
    );
  }
}

function stretchOf(offset: number): number {
  return Math.floor(offset / STRETCH_LENGTH);
}
