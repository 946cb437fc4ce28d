import { errorTrace } from "../text/errors.js";
import { UserError } from "./user-error.js";

/** tfhelm's own failures. Each costs only the work that it happened in, but the run is no longer complete. */
export class Faults {
  readonly #logged = new Set<string>();

  constructor(private readonly log: (message: string) => void) {}

  get any(): boolean {
    return this.#logged.size > 0;
  }

  /** Undefined when `work` fails. A mistake of the user's is passed on. */
  attempt<T>(task: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (error instanceof UserError) throw error;
      this.note(task, error);
      return undefined;
    }
  }

  /** Once, since the same work is done for many releases and in many rounds. */
  note(task: string, error: unknown): void {
    const failure = `${task} ${String(error)}`;
    if (!this.#logged.has(failure)) this.log(`${task} failed: ${errorTrace(error)}`);
    this.#logged.add(failure);
  }
}
