/** Long enough to check a module and send its diagnostics. */
const DURATION_MS = 500;

/** Lets the first diagnostics go out ahead of slow work that hardly ever changes them. */
export class HeadStart {
  #timer: NodeJS.Timeout | undefined;
  #isOver = false;

  /** `onEnd` must ask again for what was put off. */
  constructor(private readonly onEnd: () => void) {}

  /** It begins with the first call. */
  isRunning(): boolean {
    this.#timer ??= setTimeout(() => {
      this.#isOver = true;
      this.onEnd();
    }, DURATION_MS);
    return !this.#isOver;
  }

  stop(): void {
    clearTimeout(this.#timer);
  }
}
