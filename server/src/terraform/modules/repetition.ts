import type { InstanceKey } from "../address.js";
import { withBindings, type Scope } from "../evaluate/scope.js";
import { elementsOf } from "../values/access.js";
import { toNumber } from "../values/convert.js";
import { deepMarks, knownString } from "../values/inspect.js";
import { listValue, mapValue, numberValue, unknownValue } from "../values/make.js";
import { Mark } from "../values/marks.js";
import { Text } from "../values/text.js";
import type { Origin, Referent, Value } from "../values/value.js";

/** Past this many instances of one block, the others count as unknown. */
export const MAX_REPEATS = 256;

/** Whether `count` or `for_each` makes the instance. One that is `off` is still evaluated, as if on. */
export type Presence = "on" | "off" | "unknown";

/** The `count` or `for_each` of a resource or a module call. */
export interface Repetition {
  readonly argument: "count" | "for_each";
  readonly value: Value;
}

export interface Expansion {
  readonly repetition: Repetition | undefined;
  /** Never empty. */
  readonly slots: readonly Slot[];
  /** It has more instances than were allowed, and the last slot stands for the rest. */
  readonly isCutShort?: boolean;
}

export interface Slot {
  readonly key: InstanceKey;
  readonly presence: Presence;
  /** `count` or `each`. */
  readonly bindings: ReadonlyMap<string, Value>;
}

export function expand(repetition: Repetition | undefined, allowed: number): Expansion {
  if (!repetition) return { repetition, slots: [{ key: undefined, presence: "on", bindings: new Map() }] };
  const { argument, value } = repetition;
  return { repetition, ...(argument === "count" ? countSlots : forEachSlots)(value, allowed) };
}

export function scopeOf(slot: Slot, outer: Scope): Scope {
  return slot.bindings.size > 0 ? withBindings(outer, slot.bindings) : outer;
}

export function combinePresence(outer: Presence, own: Presence): Presence {
  if (outer === "off" || own === "off") return "off";
  return outer === "on" ? own : "unknown";
}

export function objectOf(fields: Readonly<Record<string, Value>>, at: Origin): Value {
  return mapValue(
    Object.entries(fields).map(([name, value]) => ({ key: Text.computed(name, at), value })),
    at,
  );
}

/**
 * What a block's address stands for: one object, or a list or map of them. `targets` has one entry for each
 * slot, and `includesOff` treats a block that is switched off as on.
 */
export function referenceValue(
  { repetition, slots }: Expansion,
  targets: readonly Referent[],
  at: Origin,
  includesOff: boolean,
): Value {
  const objects = targets.map((target): Value => ({ ...unknownValue(at), reference: { target, path: [] } }));
  if (!repetition) return objects[0] ?? unknownValue(at);
  const isCount = repetition.argument === "count";
  const presence = slots.at(-1)?.presence;
  if (presence === "off" && !includesOff) {
    const marks = deepMarks(repetition.value) & ~Mark.sensitive;
    return isCount ? listValue([], at, marks) : mapValue([], at, marks);
  }
  if (presence === "unknown" || (presence === "off" && !isCount)) return openCollection(slots, objects, at);
  if (isCount) return listValue(objects, at);
  return mapValue(
    objects.map((value, index) => ({ key: Text.computed(String(slots[index]?.key), at), value })),
    at,
  );
}

/** An unknown collection in which a key that has no instance of its own finds the last one, the sample. */
function openCollection(slots: readonly Slot[], objects: readonly Value[], at: Origin): Value {
  const { name = "", address = "" } = objects[0]?.reference?.target ?? {};
  const target: Referent = {
    // Like a module, it only passes values on, so they keep their own references.
    mode: "module",
    type: "",
    name,
    address: address.replace(/\[.*/s, ""),
    read: (path) =>
      path.length === 1 ? objects.at(slots.findIndex(({ key }) => key === path[0])) : undefined,
  };
  return { ...unknownValue(at, objects), reference: { target, path: [] } };
}

function countSlots(value: Value, allowed: number): Omit<Expansion, "repetition"> {
  const at = value.origin;
  const slot = (key: InstanceKey, presence: Presence, index: Value): Slot => ({
    key,
    presence,
    bindings: new Map([["count", objectOf({ index }, at)]]),
  });
  const numbered = (key: number, presence: Presence) => slot(key, presence, numberValue(key, at));
  const unknownIndex = slot(undefined, "unknown", { ...unknownValue(at), type: { kind: "number" } });
  const count = toNumber(value);
  // If there is any instance, there is one with index 0.
  if (count === undefined || !Number.isInteger(count) || count < 0)
    return { slots: [numbered(0, "unknown")] };
  if (count === 0) return { slots: [numbered(0, "off")] };
  const slots = Array.from({ length: Math.min(count, allowed) }, (_, key) => numbered(key, "on"));
  return count > allowed ? { slots: [...slots, unknownIndex], isCutShort: true } : { slots };
}

function forEachSlots(collection: Value, allowed: number): Omit<Expansion, "repetition"> {
  const at = collection.origin;
  const slot = (key: Value, value: Value, presence: Presence): Slot => ({
    key: knownString(key),
    presence,
    bindings: new Map([["each", objectOf({ key, value }, at)]]),
  });
  const sample = (presence: Presence) => {
    const value = { ...unknownValue(at), marks: deepMarks(collection) & Mark.sensitive };
    return slot({ ...unknownValue(at), type: { kind: "string" } }, value, presence);
  };
  const elements = elementsOf(collection);
  if (!elements) return { slots: [sample("unknown")] };
  const named = elements.filter(({ key }) => knownString(key) !== undefined).slice(0, allowed);
  const slots = named.map(({ key, value }) => slot(key, value, "on"));
  const hasMore = named.length < elements.length || ("rest" in collection && !!collection.rest?.length);
  if (hasMore) return { slots: [...slots, sample("unknown")], isCutShort: elements.length > allowed };
  return { slots: slots.length > 0 ? slots : [sample("off")] };
}
