import { NetworkError } from "./network.js";

/** A reply that trickles never stalls, so the whole exchange has a limit too: this many stall periods. */
const STALLS_PER_REQUEST = 15;

/** Ends an exchange that falls silent, takes too long as a whole, or is cancelled. */
export class Watchdog {
  private readonly controller = new AbortController();
  private readonly stall: NodeJS.Timeout;
  private readonly deadline: NodeJS.Timeout;
  private readonly cancel = () =>
    this.controller.abort(new NetworkError("cancelled", "the request was cancelled"));
  readonly signal = this.controller.signal;
  /** Raced against the exchange, because undici does not heed a signal while it connects. */
  readonly expiry = new Promise<never>((_, reject) => {
    this.signal.addEventListener("abort", () => reject(this.signal.reason));
  });

  constructor(
    stallMs: number,
    private readonly outer: AbortSignal | undefined,
  ) {
    const expire = (message: string) => () => this.controller.abort(new NetworkError("timeout", message));
    this.stall = setTimeout(expire(`no reply for ${stallMs / 1000} s`), stallMs);
    this.deadline = setTimeout(expire("the reply is too slow"), stallMs * STALLS_PER_REQUEST);
    this.expiry.catch(() => undefined);
    if (outer?.aborted) this.cancel();
    outer?.addEventListener("abort", this.cancel);
  }

  feed(): void {
    this.stall.refresh();
  }

  stop(): void {
    clearTimeout(this.stall);
    clearTimeout(this.deadline);
    this.outer?.removeEventListener("abort", this.cancel);
  }
}
