/** How long loads share an index or a mirror's listing. Shorter than any wait before a lookup is tried again. */
const SHARE_MS = 20_000;

/** Names one kind of shared work and gives its type. */
export class LoadKind<Value> {
  readonly byOwner = new WeakMap<RecentLoads, Map<string, RecentLoad<Value>>>();
}

interface RecentLoad<Value> {
  readonly result: Promise<Value>;
  expires: number;
}

/** Lets the releases that name one repository share one download, without keeping big indexes in memory for long. */
export class RecentLoads {
  constructor(private readonly now: () => number) {}

  share<Value>(kind: LoadKind<Value>, key: string, load: () => Promise<Value>): Promise<Value> {
    const loads = kind.byOwner.get(this) ?? new Map<string, RecentLoad<Value>>();
    kind.byOwner.set(this, loads);
    const known = loads.get(key);
    if (known && known.expires > this.now()) return known.result;

    const started: RecentLoad<Value> = { result: load(), expires: Infinity };
    loads.set(key, started);
    const startClock = () => {
      started.expires = this.now() + SHARE_MS;
      setTimeout(() => loads.get(key) === started && loads.delete(key), SHARE_MS).unref();
    };
    started.result.then(startClock, startClock);
    return started.result;
  }

  forget<Value>(kind: LoadKind<Value>): void {
    kind.byOwner.delete(this);
  }
}
