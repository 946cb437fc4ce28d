import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { errorMessage } from "../text/errors.js";
import type { HclVerdict, Host } from "./host.js";

export interface CheckerTimes {
  readonly timeoutMilliseconds: number;
  readonly idleMilliseconds: number;
}

/** hcl2json takes 80 MB and blocks its thread, on some input for good, so it lives in a short-lived worker. */
export function createHclChecker(
  distDirectory: string,
  times: CheckerTimes = { timeoutMilliseconds: 15_000, idleMilliseconds: 5_000 },
): Host["checkHcl"] {
  const checker = new HclChecker(join(distDirectory, "workers", "hcl.cjs"), times);
  // One at a time, so that a text that times out takes no other with it.
  let queue: Promise<unknown> = Promise.resolve();
  return (text) => {
    const verdict = queue.then(() => checker.check(text)).catch(failure);
    queue = verdict;
    return verdict;
  };
}

class HclChecker {
  #worker: Worker | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #answer: ((verdict: HclVerdict) => void) | undefined;

  constructor(
    readonly script: string,
    readonly times: CheckerTimes,
  ) {}

  async check(text: string): Promise<HclVerdict> {
    const { timeoutMilliseconds, idleMilliseconds } = this.times;
    clearTimeout(this.#idleTimer);
    this.#worker ??= this.#start();
    this.#worker.postMessage(text);
    // This timer is all that keeps the process alive, and only while an answer is due.
    const timeout = setTimeout(() => {
      this.#answer?.(failure(`no answer within ${timeoutMilliseconds / 1000} s`));
    }, timeoutMilliseconds);
    const verdict = await new Promise<HclVerdict>((resolve) => (this.#answer = resolve));
    clearTimeout(timeout);
    if (verdict.status === "undecided") this.#stop();
    else this.#idleTimer = setTimeout(() => this.#stop(), idleMilliseconds).unref();
    return verdict;
  }

  #start(): Worker {
    // Go prints its panics, which must not reach a standard output that carries LSP or JSON.
    const worker = new Worker(this.script, { stdout: true, stderr: true });
    const answer = (verdict: HclVerdict) => {
      if (worker !== this.#worker) return;
      if (verdict.status === "undecided") this.#stop();
      this.#answer?.(verdict);
    };
    worker.on("message", answer);
    worker.on("error", (error) => answer(failure(error)));
    worker.on("exit", (code) => answer(failure(`its worker ended with status ${code}`)));
    worker.unref();
    return worker;
  }

  #stop(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}

function failure(cause: unknown): HclVerdict {
  const reason = errorMessage(cause);
  return { status: "undecided", reason: `HashiCorp's parser failed: ${reason}` };
}
