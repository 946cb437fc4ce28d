import type { Sources } from "./sources.js";

interface Entry<Value> {
  readonly value: Value;
  /** The version of the sources at which it was last found to hold. */
  checked: number;
}

/**
 * Values that are worked out from the sources, by key. All go when files come, go or change on disk. After an
 * edit, each is asked on its next use whether it still holds.
 */
export class Derived<Value> {
  #entries = new Map<string, Entry<Value>>();

  constructor(
    private readonly sources: Sources,
    private readonly survivesEdits: (value: Value) => boolean,
  ) {
    sources.onLayoutChange(() => (this.#entries = new Map()));
  }

  get(key: string, compute: () => Value): Value {
    const { version } = this.sources;
    const known = this.#entries.get(key);
    if (known && (known.checked === version || this.survivesEdits(known.value))) {
      known.checked = version;
      return known.value;
    }
    const value = compute();
    this.#entries.set(key, { value, checked: version });
    return value;
  }

  /** For an edit that is taken back: the values that it displaces return. */
  restoredAfter<T>(compute: () => T): T {
    const entries = this.#entries;
    const before = [...entries];
    try {
      return compute();
    } finally {
      for (const [key, entry] of before) entries.set(key, entry);
    }
  }
}
