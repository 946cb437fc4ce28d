/** A short run ends before anything shows. */
const QUIET_MS = 1000;
const ERASE_LINE = "\r\u001b[K";
/** Without wrapping, the terminal cuts a long line, which could not be erased otherwise. */
const [WRAP_OFF, WRAP_ON] = ["\u001b[?7l", "\u001b[?7h"];

interface Terminal {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** One line that is redrawn in place, and only on a terminal. */
export class StatusLine {
  #isShown = false;
  #waiting: NodeJS.Timeout | undefined;

  constructor(
    private readonly terminal: Terminal,
    private readonly env: NodeJS.ProcessEnv,
    /** Milliseconds since the start. */
    private readonly elapsed: () => number,
  ) {}

  /** Checking holds the event loop, so this draws at once. Only a wait for a download gets to use the timer. */
  show(text: string): void {
    if (!this.terminal.isTTY || this.env["TERM"] === "dumb" || this.env["CI"]) return;
    clearTimeout(this.#waiting);
    const early = QUIET_MS - this.elapsed();
    if (early > 0) {
      this.#waiting = setTimeout(() => this.show(text), early).unref();
      return;
    }
    this.terminal.write(`${ERASE_LINE}${WRAP_OFF}${text.replace(/\p{C}/gu, "?")}${WRAP_ON}`);
    this.#isShown = true;
  }

  clear(): void {
    clearTimeout(this.#waiting);
    if (this.#isShown) this.terminal.write(ERASE_LINE);
    this.#isShown = false;
  }
}

export const statusLine = new StatusLine(process.stderr, process.env, () => performance.now());
