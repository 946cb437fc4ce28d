import { knownString } from "./inspect.js";
import { formatNumber, parseNumber } from "./number.js";
import { Text } from "./text.js";
import type { NumberValue, StringValue, Value } from "./value.js";

/** Terraform's conversion to string, with the value's marks on the runs. Undefined for null and collections. */
export function toText(value: Value): Text | undefined {
  switch (value.kind) {
    case "string":
      return value.text.withMarks(value.marks);
    case "number":
      return Text.computed(formatNumber(value), value.origin, value.marks);
    case "bool":
      return Text.computed(String(value.value), value.origin, value.marks);
    case "unknown":
      return Text.hole(value);
    default:
      return undefined;
  }
}

export function toBool(value: Value): boolean | undefined {
  if (value.kind === "bool") return value.value;
  const text = knownString(value);
  if (text === "true" || text === "1") return true;
  return text === "false" || text === "0" ? false : undefined;
}

export function toNumber(value: Value): number | undefined {
  return toNumberValue(value)?.value;
}

/** Like `toNumber`, but with every digit. */
export function toNumberValue(value: Value): NumberValue | undefined {
  if (value.kind !== "string") return value.kind === "number" ? value : undefined;
  return parseNumber(value.text.chars, value.origin, value.marks | value.text.marks);
}

/** A number or bool as a string from the same place. Any other value stays as it is. */
export function stringified(value: Value): Value {
  if (value.kind !== "number" && value.kind !== "bool") return value;
  const { origin, marks, reference, alternatives } = value;
  const text = toText(value) ?? Text.empty;
  return { kind: "string", text, origin, marks, reference, alternatives } satisfies StringValue;
}

/** Unknown, or a string with unknown parts. */
export function isUndecided(value: Value): boolean {
  return value.kind === "unknown" || (value.kind === "string" && !value.text.isKnown);
}
