import type { Span } from "../../../text/source.js";
import { DEFAULT_LIMITS } from "../../evaluate/budget.js";
import { withMarks } from "../../values/make.js";
import { Mark, type Marks } from "../../values/marks.js";
import { type Run, Text } from "../../values/text.js";
import type { Value } from "../../values/value.js";
import type { Arguments } from "../arguments.js";

/** Encoded text as it is written, within the budget. */
export class Output {
  /** In characters, as YAML's folding counts them. */
  column = 0;
  readonly #runs: Run[] = [];
  readonly #args: Arguments;
  #length = 0;
  #depth = 0;
  #span: Span;
  #marks: Marks = Mark.none;

  constructor(args: Arguments) {
    this.#args = args;
    this.#span = args.origin;
  }

  get text(): Text {
    return new Text(this.#runs);
  }

  /** What is written meanwhile takes the value's marks, and punctuation points at its origin. */
  within(value: Value, write: () => void): void {
    const [span, marks] = [this.#span, this.#marks];
    this.#span = value.origin;
    this.#marks |= value.marks;
    // As at the end of the stack, but before the indentation of so many levels is paid for.
    if (++this.#depth > DEFAULT_LIMITS.depth) throw new RangeError("nested too deeply");
    write();
    this.#depth--;
    [this.#span, this.#marks] = [span, marks];
  }

  punctuate(text: string): void {
    this.#push({ text, span: this.#span, marks: Mark.none });
  }

  write(text: Text): void {
    for (const run of text.runs) this.#push(run);
  }

  /** Writes text with each match replaced by what `escape` writes for it. */
  writeEscaped(text: Text, pattern: RegExp, escape: (match: string, offset: number) => string): void {
    let copied = 0;
    for (const match of text.chars.matchAll(pattern)) {
      if (match.index > copied) this.write(text.slice(copied, match.index));
      copied = match.index + match[0].length;
      const source = text.slice(match.index, copied);
      const escaped = escape(match[0], match.index);
      this.write(escaped === match[0] ? source : Text.computed(escaped, source.span, source.marks));
    }
    this.write(text.slice(copied));
  }

  #push(run: Run): void {
    this.#args.spend(2 + (run.text.length >> 8));
    this.#args.reserve((this.#length += run.text.length));
    const hole = run.hole && { hole: withMarks(run.hole, this.#marks) };
    this.#runs.push({ ...run, ...hole, marks: run.marks | this.#marks });
    const lineStart = run.text.lastIndexOf("\n") + 1;
    this.column = (lineStart > 0 ? 0 : this.column) + run.text.length - lineStart;
  }
}
