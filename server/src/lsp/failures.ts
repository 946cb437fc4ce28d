import { UserError } from "../engine/user-error.js";
import { errorTrace } from "../text/errors.js";

/** Keeps one failure from costing more than the work that it happened in. */
export class Failures {
  /** By what was being done, so that a mistake is told again if it is mended and comes back. */
  readonly #told = new Map<string, string>();

  constructor(
    private readonly log: (message: string) => void,
    readonly tell: (message: string) => void,
  ) {}

  /** Undefined when `work` throws. A mistake in the user's settings is told once; a bug is logged. */
  attempt<T>(task: string, work: () => T): T | undefined {
    try {
      const result = work();
      this.#told.delete(task);
      return result;
    } catch (error) {
      if (error instanceof UserError) this.#tellOnce(task, error.message);
      else this.logBug(task, error);
      return undefined;
    }
  }

  /** For requests, whose user errors the check of the same module tells. */
  answer<T>(request: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof UserError)) this.logBug(request, error);
      return undefined;
    }
  }

  logBug(task: string, error: unknown): void {
    this.log(`${task} failed: ${errorTrace(error)}`);
  }

  #tellOnce(task: string, message: string): void {
    const isNew = ![...this.#told.values()].includes(message);
    this.#told.set(task, message);
    if (isNew) this.tell(`tfhelm has paused its checks until this is mended. ${message}`);
  }
}
