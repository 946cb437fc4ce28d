import { mapAlternatives, withAlternatives } from "./alternatives.js";
import { deepMarks, knownString, sortedMembers } from "./inspect.js";
import { failedValue, numberValue, stringValue, unknownValue, withMarks } from "./make.js";
import { isUndecided, toNumber, toText } from "./primitive.js";
import type { Type } from "./type.js";
import type { ListValue, MapValue, Origin, Reference, UnknownValue, Value } from "./value.js";

/** `target.key` and `target[key]`. */
export function access(target: Value, key: Value, at: Origin): Value {
  return withAlternatives(
    accessOne(target, key, at),
    mapAlternatives(target, (alternative) => accessOne(alternative, key, at)),
  );
}

export interface Element {
  readonly key: Value;
  readonly value: Value;
}

/** The known elements, in the order in which Terraform iterates them. The collection's `rest` can hold more. */
export function elementsOf(collection: Value): Element[] | undefined {
  const { marks, origin } = collection;
  const element = (value: Value, step: Step) =>
    withReference(withMarks(value, marks), extended(collection.reference, step));
  if (collection.kind === "map") {
    return sortedMembers(collection).map(({ key, value }) => ({
      key: stringValue(key, key.span ?? origin, marks),
      value: element(value, key.chars),
    }));
  }
  if (collection.kind !== "list") return undefined;
  return collection.items.map((item, index) => {
    const value = element(item, index);
    if (collection.isSet) return { key: value, value };
    const { rest } = collection;
    return { key: rest?.length ? unknownValue(origin, rest) : numberValue(index, origin, marks), value };
  });
}

type Step = string | number;

function accessOne(target: Value, key: Value, at: Origin): Value {
  const marks = target.marks | deepMarks(key);
  const found = isUndecided(key) ? accessByUnknown(target, key, at) : accessByKnown(target, key, at);
  return withMarks(
    typeof found === "string" ? failedValue({ code: "invalid", at, subject: found, input: target }) : found,
    marks,
  );
}

function accessByUnknown(target: Value, key: Value, at: Origin): Value {
  const result = unknownValue(at, [target, key]);
  if (target.kind === "unknown") return { ...result, type: memberType(target.type, undefined) };
  const alternatives =
    mapAlternatives(key, (alternative) => accessOne(target, alternative, at)) ??
    elementsOf(target)?.map((element) => element.value);
  return { ...result, alternatives };
}

/** A string is Terraform's complaint. */
function accessByKnown(target: Value, key: Value, at: Origin): Value | string {
  const step = key.kind === "number" ? key.value : (knownString(key) ?? toText(key)?.chars);
  if (step === undefined) return "an index must be a string or a number";
  if (target.kind === "unknown") return accessUnknown(target, step, at);
  if (target.kind !== "list" && target.kind !== "map") return `a ${target.kind} value has no elements`;

  const reference = extended(target.reference, step);
  const member = target.kind === "map" ? target.members.get(String(step))?.value : itemAt(target, key);
  if (member) return withReference(member, reference);
  // Providers add attributes and elements to what the code gives.
  if (reference && isProviderObject(reference)) return { ...unknownValue(at), reference };
  return missingMember(target, step, at);
}

function itemAt(list: ListValue, key: Value): Value | undefined {
  // Unknown items can come before the known ones.
  return list.isSet || list.rest?.length ? undefined : list.items[toNumber(key) ?? -1];
}

function missingMember(target: ListValue | MapValue, step: Step, at: Origin): Value | string {
  if (target.rest?.length) return unknownValue(at, target.rest);
  if (target.kind === "map") return "the map has no element with this key";
  if (target.isSet) return "the elements of a set have no index";
  return typeof step === "number" ? "the index is out of range" : "a list has no attributes";
}

function accessUnknown(target: UnknownValue, step: Step, at: Origin): Value {
  const reference = extended(target.reference, step);
  const read = reference?.target.read(reference.path);
  if (read) return withReference(read, reference);
  // A reference says where the value is from, and better than the object around it could.
  const inputs = reference && !target.failure ? target.inputs : [target];
  return { ...unknownValue(at, inputs), type: memberType(target.type, step), reference };
}

function memberType(type: Type | undefined, step: Step | undefined): Type | undefined {
  if (!type || "element" in type) return type?.element;
  if (type.kind === "tuple") return type.elements[Number(step)];
  return type.kind === "object" && step !== undefined ? type.attributes.get(String(step))?.type : undefined;
}

function extended(reference: Reference | undefined, step: Step): Reference | undefined {
  return reference && { target: reference.target, path: [...reference.path, step] };
}

/** Variables and module outputs only pass a value on, so its own reference says more than theirs. */
function withReference(value: Value, reference: Reference | undefined): Value {
  if (!reference || (value.reference && !isProviderObject(reference))) return value;
  if (value.kind === "unknown" && value.reference) return { ...value, reference, inputs: [value] };
  return { ...value, reference };
}

function isProviderObject({ target }: Reference): boolean {
  return target.mode === "resource" || target.mode === "data";
}
