import { type SourceFile, type Span, touches } from "./source.js";

const STRETCH_LENGTH = 256;

/** Finds the spans that meet another without a look at all of them, as a file can have thousands. */
export class SpanIndex<Item extends Span = Span> {
  readonly #stretches = new Map<SourceFile, Item[][]>();

  constructor(spans: Iterable<Item> = []) {
    for (const span of spans) this.add(span);
  }

  add(span: Item): void {
    const stretches = this.#stretches.get(span.file) ?? [];
    this.#stretches.set(span.file, stretches);
    for (let at = stretchOf(span.start); at <= stretchOf(span.end); at++) (stretches[at] ??= []).push(span);
  }

  /** Those that touch an offset, in the order of their adding. */
  at(file: SourceFile, offset: number): Item[] {
    return this.#stretches.get(file)?.[stretchOf(offset)]?.filter((span) => touches(span, offset)) ?? [];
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
