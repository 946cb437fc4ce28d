import type { Declaration } from "./declaration.js";
import { expand, type Expansion, MAX_REPEATS, type Repetition } from "./repetition.js";

/** Nested `for_each` on module calls multiplies. */
export const MAX_MODULE_INSTANCES = 5000;
/** Of one block, over all instances of its module. */
export const MAX_REPEATS_IN_ALL = 1024;

/** Bounds the instances of one Terraform run, and remembers which blocks have more than were worked out. */
export class InstanceLimits {
  /** The limit that a block has passed, as a phrase. */
  readonly passed = new Map<Declaration, string>();
  readonly #repeats = new Map<Declaration, number>();
  #moduleInstances = 0;

  expand(declaration: Declaration, repetition: Repetition | undefined): Expansion {
    if (!repetition) return expand(repetition, 1);
    const used = this.#repeats.get(declaration) ?? 0;
    const allowed = Math.max(1, Math.min(MAX_REPEATS, MAX_REPEATS_IN_ALL - used));
    const expansion = expand(repetition, allowed);
    this.#repeats.set(declaration, used + expansion.slots.length);
    if (expansion.isCutShort) {
      const limit = `${MAX_REPEATS} instances of a block, and ${MAX_REPEATS_IN_ALL} over all calls of its module`;
      this.passed.set(declaration, limit);
    }
    return expansion;
  }

  /** Counts one more module instance; false once there are too many. */
  admit(call: Declaration): boolean {
    if (++this.#moduleInstances <= MAX_MODULE_INSTANCES) return true;
    this.passed.set(call, `${MAX_MODULE_INSTANCES} module instances`);
    return false;
  }
}
