import { failedValue } from "../values/make.js";
import type { Origin, UnknownValue, Value } from "../values/value.js";

export interface Limits {
  /** Expressions evaluated and elements produced. */
  readonly steps: number;
  /** Expressions inside one another, also through locals and templates. It keeps within the call stack. */
  readonly depth: number;
  /** Characters in one string. */
  readonly stringLength: number;
}

export const DEFAULT_LIMITS: Limits = { steps: 1_000_000, depth: 400, stringLength: 8_000_000 };

/** Once the steps are used up, each further argument still gets this share of them, so that plain ones are checked. */
const RESERVE_SHARE = 0.002;

/** Bounds the work of one analysis. Each check gives a `limit` failure once past its limit. */
export class Budget {
  readonly limits: Limits;
  #steps = 0;
  #depth = 0;

  constructor(limits: Partial<Limits> = {}) {
    this.limits = { ...DEFAULT_LIMITS, ...limits };
  }

  get isHalfSpent(): boolean {
    return this.#steps > this.limits.steps / 2;
  }

  /** Call it before the work, with the number of elements that it will make. */
  spend(steps: number, at: Origin): UnknownValue | undefined {
    this.#restoreReserve();
    this.#steps += steps;
    return this.#steps > this.limits.steps
      ? exceeded(`${this.limits.steps} evaluation steps`, at)
      : undefined;
  }

  /** Call it before building a string. */
  checkLength(length: number, at: Origin): UnknownValue | undefined {
    const { stringLength } = this.limits;
    return length > stringLength ? exceeded(`${stringLength} characters in a string`, at) : undefined;
  }

  /** Runs one step, one level deeper. */
  nested(at: Origin, compute: () => Value): Value {
    if (this.#depth >= this.limits.depth) return exceeded(`${this.limits.depth} levels of nesting`, at);
    this.#restoreReserve();
    this.#depth++;
    try {
      return this.spend(1, at) ?? compute();
    } catch (error) {
      // Values can nest deeper than the expressions that made them, and so overflow the stack.
      if (error instanceof RangeError) return exceeded("the size of a value", at);
      throw error;
    } finally {
      this.#depth--;
    }
  }

  #restoreReserve(): void {
    if (this.#depth === 0) this.#steps = Math.min(this.#steps, this.limits.steps * (1 - RESERVE_SHARE));
  }
}

function exceeded(limit: string, at: Origin): UnknownValue {
  return failedValue({ code: "limit", at, subject: limit });
}
