import { possibleValues } from "./inspect.js";
import type { Value } from "./value.js";

/** Each undecided conditional can double the alternatives, so only the first few are followed. */
const MAX_ALTERNATIVES = 32;

/** Applies an operation to all else that a value can be. Undefined when there is nothing else. */
export function mapAlternatives(value: Value, operation: (alternative: Value) => Value): Value[] | undefined {
  if (!value.alternatives?.length) return undefined;
  return possibleValues(value)
    .slice(1)
    .filter((each) => each.kind !== "unknown" || !each.alternatives?.length)
    .slice(0, MAX_ALTERNATIVES)
    .map((each) => operation(withoutAlternatives(each)));
}

export function withAlternatives<T extends Value>(value: T, more: readonly Value[] | undefined): T {
  return more?.length ? { ...value, alternatives: [...(value.alternatives ?? []), ...more] } : value;
}

export function withoutAlternatives<T extends Value>(value: T): T {
  return value.alternatives ? { ...value, alternatives: undefined } : value;
}
