import { mapAlternatives } from "./alternatives.js";
import { deepMarks } from "./inspect.js";
import { boolValue, invalidValue, nullValue, unknownValue, withMarks } from "./make.js";
import { Mark } from "./marks.js";
import { isUndecided, stringified, toBool, toNumberValue } from "./primitive.js";
import { toSet } from "./set.js";
import { Text } from "./text.js";
import type { AttributeType, Type } from "./type.js";
import { unify } from "./unify.js";
import type { ListValue, MapValue, Member, Value } from "./value.js";

export { toBool, toNumber, toText } from "./primitive.js";
export { toSet } from "./set.js";

/** Applies a type constraint and its `optional()` defaults. A part that does not fit becomes a failure in place. */
export function convert(value: Value, type: Type): Value {
  if (type.kind === "any") return value;
  const converted = convertOne(value, type);
  const alternatives = mapAlternatives(value, (alternative) => convertOne(alternative, type));
  if (converted === value && !alternatives) return value;
  return { ...converted, reference: value.reference, alternatives };
}

/** Whether a default is one that callers are meant to replace. */
export function isEmpty(value: Value): boolean {
  switch (value.kind) {
    case "string":
      return value.text.length === 0;
    case "list":
      return value.items.length === 0 && !value.rest?.length;
    case "map":
      return value.members.size === 0 && !value.rest?.length;
    default:
      return value.kind === "null";
  }
}

function convertOne(value: Value, type: Type): Value {
  if (value.kind === "null") return value;
  if (value.kind === "unknown") return { ...value, type };
  return convertKnown(value, type) ?? invalidValue(value.origin, `${type.kind} required`, [value]);
}

function convertKnown(value: Value, type: Type): Value | undefined {
  switch (type.kind) {
    case "any":
      return value;
    case "string":
      return value.kind === "list" || value.kind === "map" ? undefined : stringified(value);
    case "number":
      return isUndecided(value) ? { ...unknownValue(value.origin, [value]), type } : toNumberValue(value);
    case "bool": {
      if (isUndecided(value)) return { ...unknownValue(value.origin, [value]), type };
      const truth = toBool(value);
      return truth === undefined ? undefined : boolValue(truth, value.origin, deepMarks(value));
    }
    case "list":
      return value.kind === "list" ? convertItems(value, type.element) : undefined;
    case "set":
      return value.kind === "list" ? toSet(convertItems(value, type.element)) : undefined;
    case "tuple":
      return value.kind === "list" ? convertTuple(value, type.elements) : undefined;
    case "map":
      return value.kind === "map" ? convertMembers(value, type.element) : undefined;
    case "object":
      return value.kind === "map" ? convertObject(value, type.attributes) : undefined;
  }
}

function convertElements(elements: readonly Value[], type: Type): readonly Value[] {
  const converted = elements.map((element) => convert(element, type));
  return admitsAny(type) ? (unify(converted) ?? converted) : converted;
}

function admitsAny(type: Type): boolean {
  if ("element" in type) return admitsAny(type.element);
  if (type.kind === "tuple") return type.elements.some(admitsAny);
  if (type.kind === "object") return [...type.attributes.values()].some((each) => admitsAny(each.type));
  return type.kind === "any";
}

function convertRest({ rest }: ListValue | MapValue, type: Type): MapValue["rest"] {
  return rest?.map((part) => ({
    ...part,
    type,
    alternatives: mapAlternatives(part, (alternative) => convert(alternative, type)),
  }));
}

function convertItems(list: ListValue, element: Type): ListValue {
  const rest = convertRest(list, { kind: "list", element });
  return { ...list, items: convertElements(list.items, element), isSet: undefined, rest };
}

function convertTuple(list: ListValue, types: readonly Type[]): Value | undefined {
  if (list.rest?.length) return unknownValue(list.origin, [list]);
  if (list.items.length !== types.length) return undefined;
  const items = list.items.map((item, index) => convert(item, types[index] ?? { kind: "any" }));
  return { ...list, items, isSet: undefined };
}

function convertMembers(map: MapValue, element: Type): MapValue {
  const entries = [...map.members];
  const values = convertElements(
    entries.map(([, member]) => member.value),
    element,
  );
  const members = new Map(
    entries.map(([name, member], index) => [name, { ...member, value: values[index] ?? member.value }]),
  );
  return { ...map, members, rest: convertRest(map, { kind: "map", element }) };
}

function convertObject(map: MapValue, attributes: ReadonlyMap<string, AttributeType>): Value {
  const members = new Map<string, Member>();
  for (const [name, member] of map.members) {
    const attribute = attributes.get(name);
    if (!attribute) continue;
    const fallback = member.value.kind === "null" ? defaultOf(attribute) : undefined;
    members.set(name, { ...member, value: fallback ?? convert(member.value, attribute.type) });
  }
  for (const [name, attribute] of attributes) {
    if (members.has(name)) continue;
    const value = omittedValue(map, attribute);
    if (!value) return invalidValue(map.origin, `attribute "${name}" is required`, [map]);
    members.set(name, { key: Text.computed(name, value.origin), value });
  }
  return { ...map, members, rest: undefined };
}

function omittedValue(map: MapValue, attribute: AttributeType): Value | undefined {
  if (map.rest?.length) return { ...unknownValue(map.origin, map.rest), type: attribute.type };
  if (!attribute.optional) return undefined;
  return defaultOf(attribute) ?? nullValue(map.origin, Mark.assumed | Mark.placeholder);
}

function defaultOf({ fallback, type }: AttributeType): Value | undefined {
  if (!fallback) return undefined;
  return asDefault(convert(fallback, type));
}

/** A value that applies only until a caller gives another. */
export function asDefault(value: Value): Value {
  return withMarks(value, isEmpty(value) ? Mark.assumed | Mark.placeholder : Mark.assumed);
}
