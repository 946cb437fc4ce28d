import { deepMarks } from "./inspect.js";
import { Mark, type Marks } from "./marks.js";
import { Text } from "./text.js";
import type {
  BoolValue,
  Failure,
  ListValue,
  MapValue,
  Member,
  NullValue,
  NumberValue,
  Origin,
  StringValue,
  UnknownValue,
  Value,
} from "./value.js";

export function nullValue(origin: Origin, marks: Marks = Mark.none): NullValue {
  return { kind: "null", origin, marks };
}

export function boolValue(value: boolean, origin: Origin, marks: Marks = Mark.none): BoolValue {
  return { kind: "bool", value, origin, marks };
}

export function numberValue(value: number, origin: Origin, marks: Marks = Mark.none): NumberValue {
  return { kind: "number", value, origin, marks };
}

export function stringValue(text: Text | string, origin: Origin, marks: Marks = Mark.none): StringValue {
  return {
    kind: "string",
    text: typeof text === "string" ? Text.computed(text, origin) : text,
    origin,
    marks,
  };
}

export function listValue(items: readonly Value[], origin: Origin, marks: Marks = Mark.none): ListValue {
  return { kind: "list", items, origin, marks };
}

/** Of two members with one key, the later wins. */
export function mapValue(members: readonly Member[], origin: Origin, marks: Marks = Mark.none): MapValue {
  return {
    kind: "map",
    members: new Map(members.map((member) => [member.key.chars, member])),
    origin,
    marks,
  };
}

/** An unknown computed from `inputs`. It inherits their marks, and the first of their failures. */
export function unknownValue(origin: Origin, inputs: readonly Value[] = []): UnknownValue {
  let marks: Marks = Mark.none;
  let failure: Failure | undefined;
  for (const input of inputs) {
    marks |= deepMarks(input);
    if (input.kind === "unknown") failure ??= input.failure;
  }
  return { kind: "unknown", origin, marks, inputs, failure };
}

export function failedValue(failure: Failure, marks: Marks = Mark.none): UnknownValue {
  return { kind: "unknown", origin: failure.at, marks, failure };
}

/** Terraform rejects the operation: a wrong type, a missing key, an index out of range. */
export function invalidValue(at: Origin, complaint: string, inputs: readonly Value[] = []): UnknownValue {
  return { ...unknownValue(at, inputs), failure: { code: "invalid", at, subject: complaint } };
}

export function withMarks<T extends Value>(value: T, marks: Marks): T {
  return (value.marks | marks) === value.marks ? value : { ...value, marks: value.marks | marks };
}
