/** How long the text that names a chart must stand still before the network hears of it. */
const PAUSE_MS = 1000;

/**
 * Holds back the loads that typing brings about, so that a half-typed host, chart or version causes no
 * request. A load that each edit asks for again is about text that is not being typed, and goes ahead.
 */
export class TypingPause {
  /** When each held load was first asked for, among those of this edit and of the one before. */
  #held = new Map<string, number>();
  #heldBefore = new Map<string, number>();
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly now: () => number,
    /** Called when typing has stopped with loads held, which must then be asked for again. */
    private readonly onPause: () => void,
  ) {}

  edited(): void {
    this.#heldBefore = this.#held;
    this.#held = new Map();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#paused(), PAUSE_MS);
  }

  allows(load: string): boolean {
    if (!this.#timer) return true;
    const since = this.#held.get(load) ?? this.#heldBefore.get(load) ?? this.now();
    this.#held.set(load, since);
    return this.now() - since >= PAUSE_MS;
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #paused(): void {
    const hadHeld = this.#held.size > 0;
    this.#timer = undefined;
    this.#held.clear();
    if (hadHeld) this.onPause();
  }
}
