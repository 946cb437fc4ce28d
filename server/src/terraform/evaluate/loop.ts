import type { Loop } from "../../hcl/ast.js";
import { elementsOf, type Element } from "../values/access.js";
import { mapAlternatives, withAlternatives } from "../values/alternatives.js";
import { isEmpty } from "../values/convert.js";
import { invalidValue, unknownValue, withMarks } from "../values/make.js";
import { hasMark, Mark } from "../values/marks.js";
import type { ListValue, MapValue, Origin, UnknownValue, Value } from "../values/value.js";
import { withBindings, type Scope } from "./scope.js";

/** Builds a loop's result from the known elements, and from what it gives for the unknown ones. */
export type LoopBody = (elements: readonly Element[], rest: readonly UnknownValue[]) => Value;

/**
 * Runs a loop over whatever is known of a collection. Where no element is known, a sample pass still shows
 * what the body makes, as an alternative.
 */
export function expandLoop(collection: Value, at: Origin, scope: Scope, body: LoopBody): Value {
  if (collection.kind === "unknown") return expandUnknown(collection, at, scope, body);
  const result = expandKnown(collection, at, scope, body);
  const alternatives =
    mapAlternatives(collection, (alternative) => expandLoop(alternative, at, scope, body)) ??
    (isEmptyByDefault(collection) ? [body([sampleOf(collection)], [])] : undefined);
  return withAlternatives(result, alternatives);
}

export function isEmptyByDefault(collection: Value): boolean {
  return hasMark(collection, Mark.assumed) && isEmpty(collection);
}

/** Any element of a collection. */
export function sampleOf(collection: Value): Element {
  const type = collection.kind === "unknown" ? collection.type : undefined;
  const key = { ...unknownValue(collection.origin, [collection]), marks: collection.marks & Mark.assumed };
  const marks = collection.marks & ~Mark.placeholder;
  return {
    key: type?.kind === "list" ? { ...key, type: { kind: "number" }, isListIndex: true } : key,
    value: { ...key, marks, type: type && "element" in type ? type.element : undefined },
  };
}

export function bindElement(loop: Loop, { key, value }: Element, scope: Scope): Scope {
  const bindings = new Map<string, Value>();
  if (loop.keyName) bindings.set(loop.keyName.text, key);
  return withBindings(scope, bindings.set(loop.valueName.text, value));
}

export function withRest<T extends ListValue | MapValue>(collection: T, rest: readonly UnknownValue[]): T {
  return rest.length > 0 ? { ...collection, rest } : collection;
}

function expandKnown(collection: Value, at: Origin, scope: Scope, body: LoopBody): Value {
  if (collection.kind !== "list" && collection.kind !== "map") {
    return invalidValue(at, `a ${collection.kind} value cannot be iterated`, [collection]);
  }
  const size = collection.kind === "list" ? collection.items.length : collection.members.size;
  const exceeded = scope.budget.spend(size, at);
  if (exceeded) return exceeded;
  const rest = (collection.rest ?? []).map((part) => expandUnknown(part, at, scope, body));
  // The elements have carried the collection's sensitivity to where they are used.
  return withMarks(body(elementsOf(collection) ?? [], rest), collection.marks & ~Mark.sensitive);
}

function expandUnknown(collection: UnknownValue, at: Origin, scope: Scope, body: LoopBody): UnknownValue {
  return (
    scope.budget.spend(1, at) ?? {
      ...unknownValue(at, [collection]),
      alternatives: mapAlternatives(collection, (each) => expandLoop(each, at, scope, body)) ?? [
        body([sampleOf(collection)], []),
      ],
    }
  );
}
