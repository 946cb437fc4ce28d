import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Host } from "../host/host.js";
import { errorTrace } from "../text/errors.js";
import { pause } from "./format/pause.js";
import { ChartError, type Lookup } from "./lookup.js";

const MINUTE = 60_000;
const FIRST_RETRY_MS = MINUTE / 2;
const SHORT_LIFE_MS = MINUTE;
const LONG_LIFE_MS = 10 * MINUTE;
const FORGET_AFTER_MS = 60 * MINUTE;

export interface LookupPlan<Value> {
  /** Calls `watch` with each file or folder that the result depends on. */
  load(watch: (path: string) => void): Promise<Value>;
  /** Whether the value should be checked again soon. */
  isDoubtful(value: Value): boolean;
  /** When false, the answer at hand stands until the next lookup. */
  mayStart(): boolean;
}

interface Slot<Value> {
  readonly plan: LookupPlan<Value>;
  readonly watched: Set<string>;
  result: Lookup<Value>;
  state: "idle" | "loading" | "loading-outdated";
  loadedAt: number;
  usedAt: number;
  failures: number;
}

/** Answers at once from what is at hand, and loads in the background. An old answer stands until the new one lands. */
export class LookupTable<Value> {
  private readonly slots = new Map<string, Slot<Value>>();

  constructor(
    private readonly host: Host,
    private readonly events: {
      onStart(load: Promise<void>): void;
      onChange(): void;
      onProvisionalAnswer(): void;
    },
  ) {}

  get(key: string, plan: LookupPlan<Value>): Lookup<Value> {
    const now = this.host.now();
    const slot = this.slots.get(key) ?? this.addSlot(key, plan, now);
    slot.usedAt = now;
    if (slot.state === "idle" && isDue(slot, plan, now - slot.loadedAt) && plan.mayStart())
      this.events.onStart(this.load(slot));
    if (slot.state !== "idle") this.events.onProvisionalAnswer();
    return slot.result;
  }

  /** Reloads what depends on the path, and tells whether anything does. */
  invalidate(changed: string): boolean {
    const affected = [...this.slots.values()].filter(({ watched }) =>
      [...watched].some((root) => contains(root, changed) || contains(changed, root)),
    );
    for (const slot of affected) {
      if (slot.state === "idle") this.events.onStart(this.load(slot));
      else slot.state = "loading-outdated";
    }
    return affected.length > 0;
  }

  private addSlot(key: string, plan: LookupPlan<Value>, now: number): Slot<Value> {
    for (const [oldKey, { usedAt }] of this.slots)
      if (now - usedAt > FORGET_AFTER_MS) this.slots.delete(oldKey);
    const slot: Slot<Value> = {
      plan,
      watched: new Set(),
      result: { status: "pending" },
      state: "idle",
      loadedAt: -Infinity,
      usedAt: now,
      failures: 0,
    };
    this.slots.set(key, slot);
    return slot;
  }

  private async load(slot: Slot<Value>): Promise<void> {
    let result: Lookup<Value>;
    do {
      slot.state = "loading";
      // The caller's own work goes first.
      await pause();
      result = await this.attempt(slot);
    } while (slot.state !== "loading");

    slot.state = "idle";
    slot.loadedAt = this.host.now();
    slot.failures = result.status === "ready" ? 0 : slot.failures + 1;
    if (isDeepStrictEqual(result, slot.result)) return;
    slot.result = result;
    this.events.onChange();
  }

  private async attempt({ plan, watched }: Slot<Value>): Promise<Lookup<Value>> {
    try {
      return { status: "ready", value: await plan.load((root) => watched.add(root)) };
    } catch (error) {
      if (error instanceof ChartError)
        return { status: "unavailable", cause: error.cause, message: error.message };
      this.host.log(`Loading a chart failed: ${errorTrace(error)}`);
      return {
        status: "unavailable",
        cause: "internal",
        message: "The chart could not be loaded; the log has details.",
      };
    }
  }
}

function isDue<Value>(
  { result, failures, watched }: Slot<Value>,
  plan: LookupPlan<Value>,
  age: number,
): boolean {
  if (age >= LONG_LIFE_MS) return true;
  // Files outside the workspace change without notice, and looking at them again is cheap.
  if (watched.size > 0) return age >= SHORT_LIFE_MS;
  if (result.status !== "ready") return age >= FIRST_RETRY_MS * 2 ** (failures - 1);
  return age >= SHORT_LIFE_MS && plan.isDoubtful(result.value);
}

function contains(folder: string, inner: string): boolean {
  const relative = path.relative(folder, inner);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}
