import {
  type Atom,
  literal,
  mayHoldTemplate,
  stringsOf,
  union,
  UNKNOWN,
  type Value,
} from "./abstract-value.js";
import type { Site } from "./chart-reads.js";
import type { Demand, Guard } from "./demands.js";
import { concatenate } from "./functions/text.js";

/** The output is kept as a variable, so that branches and loops join it like any other. */
const OUTPUT_SLOT = 0;

/** The state of one running template. */
export class Frame {
  private readonly names: string[] = ["", "$", "."];
  private values: Value[];
  /** The user's values that the output holds, and any template text in it. */
  readonly carried = new Map<string, Atom>();
  readonly demands: Demand[] = [];
  guards: readonly Guard[] = [];
  /** Inside a loop with `break` or `continue`, where any statement may be skipped. */
  maySkip = false;

  constructor(
    context: Value,
    readonly siteAt: (offset: number) => Site,
  ) {
    this.values = [literal(""), context, context];
  }

  get size(): number {
    return this.values.length + this.guards.length;
  }

  get(name: string): Value {
    return this.values[this.names.lastIndexOf(name)] ?? UNKNOWN;
  }

  declare(name: string, value: Value): void {
    this.names.push(name);
    this.values.push(value);
  }

  assign(name: string, value: Value): void {
    const slot = this.names.lastIndexOf(name);
    if (slot >= 0) this.values[slot] = this.maySkip ? union(this.get(name), value) : value;
  }

  /** Variables declared by `run` end with it. */
  scoped(run: () => void): void {
    const { length } = this.names;
    run();
    this.names.length = length;
    this.values.length = length;
  }

  guarded(guards: readonly Guard[], run: () => void): void {
    const outer = this.guards;
    this.guards = [...outer, ...guards];
    run();
    this.guards = outer;
  }

  snapshot(): readonly Value[] {
    return [...this.values];
  }

  restore(snapshot: readonly Value[]): void {
    this.values = [...snapshot];
  }

  /** Allows for having come by the path that led to the snapshot. */
  join(snapshot: readonly Value[]): void {
    this.values = this.values.map((value, slot) => union(snapshot[slot] ?? [], value));
  }

  /** Allows for more rounds of a loop. Returns what the variables that changed since the snapshot now hold. */
  widen(snapshot: readonly Value[]): Value {
    this.join(snapshot);
    this.forgetOutput();
    return this.values.flatMap((value, slot) => {
      if (slot === OUTPUT_SLOT || value === snapshot[slot]) return [];
      if (value.some((atom) => atom.kind === "literal" || atom.kind === "unknown"))
        this.values[slot] = union(value, UNKNOWN);
      return value;
    });
  }

  /** How many variables may be anything. A loop's next round may take new branches when this grows. */
  countVague(): number {
    return this.values.filter((value, slot) => slot !== OUTPUT_SLOT && union(value, UNKNOWN) === value)
      .length;
  }

  write(text: Value): void {
    for (const atom of text) {
      if (atom.kind === "rendered" || mayHoldTemplate(atom)) this.carried.set(atom.id, atom);
    }
    const before = this.values[OUTPUT_SLOT] ?? UNKNOWN;
    if (before === UNKNOWN) return;
    const isLiteral = !this.maySkip && stringsOf(before) && stringsOf(text);
    this.values[OUTPUT_SLOT] = isLiteral ? concatenate(before, text) : UNKNOWN;
  }

  forgetOutput(): void {
    this.values[OUTPUT_SLOT] = UNKNOWN;
  }

  output(): Value {
    const text = this.values[OUTPUT_SLOT] ?? UNKNOWN;
    return stringsOf(text) ? text : union(UNKNOWN, [...this.carried.values()]);
  }
}
