import { failedValue } from "../values/make.js";
import type { Origin, Value } from "../values/value.js";

/** Named values that are computed once, on demand, and may refer to each other. */
export class Memo {
  readonly #values = new Map<string, Value | "pending">();

  get(name: string, at: Origin, compute: () => Value): Value {
    const known = this.#values.get(name);
    if (known === "pending") return failedValue({ code: "cycle", at, subject: name });
    if (known) return known;
    this.#values.set(name, "pending");
    try {
      const value = compute();
      this.#values.set(name, value);
      return value;
    } catch (error) {
      this.#values.delete(name);
      throw error;
    }
  }
}
