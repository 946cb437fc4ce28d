import { literalString } from "../../hcl/query.js";
import type { ValuesNode } from "../../helm/values/node.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { isResource, type ResourceInstance } from "../../terraform/modules/resource.js";
import { instancesAround } from "../../terraform/modules/tree.js";
import { isEmpty, toText } from "../../terraform/values/convert.js";
import { knownString, partsOf, possibleValues } from "../../terraform/values/inspect.js";
import type { Text } from "../../terraform/values/text.js";
import type { UnknownValue, Value } from "../../terraform/values/value.js";

/** The Terraform values that a node is written with. None for literal YAML. */
export function valuesBehind(node: ValuesNode): Value[] {
  if (node.from) return [node.from];
  const text = node.kind === "scalar" || node.kind === "unknown" ? node.text : undefined;
  return [...(text ? interpolatedIn(text) : []), ...(node.kind === "unknown" ? node.holes : [])];
}

/** An attribute of a resource or data source. */
export interface AttributeRead {
  readonly resource: ResourceInstance;
  readonly path: readonly (string | number)[];
}

/** The attribute that a value is, unchanged. Undefined for what is only computed from one. */
export function attributeOf(value: Value | undefined): AttributeRead | undefined {
  if (!value) return undefined;
  const { reference } = value;
  if (reference && isResource(reference.target)) return { resource: reference.target, path: reference.path };
  if (value.kind === "string") return attributeOf(soleValueIn(value.text));
  if (value.kind !== "unknown") return undefined;
  const taken = onlyItemIn(value) ?? memberIn(value) ?? tidiedIn(value);
  if (taken) return taken;
  // The fallback of `try(a.b, "")` does not change what the value is when it is there.
  const [only, ...others] = possibleValues(value).filter(
    (each) => !each.alternatives?.length && !isNothing(each),
  );
  return only !== value && others.length === 0 ? attributeOf(only) : undefined;
}

/** An attribute of a null fallback is a failure. */
function isNothing(value: Value): boolean {
  return (
    value.kind === "null" || toText(value)?.chars === "" || (value.kind === "unknown" && !!value.failure)
  );
}

/** `one(a[*].b)`, and what code from before that function has: `join("", a[*].b)`, `element(concat(a[*].b, [""]), 0)`. */
function onlyItemIn(value: UnknownValue): AttributeRead | undefined {
  const { node } = value.origin;
  if (node?.kind !== "call") return undefined;
  const name = node.name.text;
  if (name !== "one" && name !== "element" && !(name === "join" && literalString(node.arguments[0]) === ""))
    return undefined;
  const lists = (value.inputs ?? []).filter(({ kind }) => kind === "unknown" || kind === "list");
  const [list] = lists;
  if (list?.kind === "unknown" && isResource(list.reference?.target))
    return { resource: list.reference.target, path: [...list.reference.path, 0] };
  const [only, ...others] = lists
    .flatMap((each): Value[] => (each.kind === "list" ? [each, ...(each.rest ?? [])] : [each]))
    .flatMap(possibleValues)
    .flatMap((each) => (each.kind === "list" ? each.items : []))
    .filter((item) => knownString(item) !== "");
  return others.every((other) => other.origin === only?.origin) ? attributeOf(only) : undefined;
}

/** An attribute of such an item, as in `one(a.b).c`. */
function memberIn({ origin: { node }, inputs }: UnknownValue): AttributeRead | undefined {
  const [whole] = inputs ?? [];
  if (node?.kind !== "get-attribute" || whole?.kind !== "unknown") return undefined;
  const read = onlyItemIn(whole) ?? sampleIndexedIn(whole);
  return read && { resource: read.resource, path: [...read.path, node.name.text] };
}

/** `a.b[each.key]` where the keys are not known, so that one instance stands for all. */
function sampleIndexedIn({ origin: { node }, inputs }: UnknownValue): AttributeRead | undefined {
  const [collection] = inputs ?? [];
  if (node?.kind !== "index" || collection?.kind !== "unknown" || collection.inputs?.length !== 1)
    return undefined;
  const sample = attributeOf(collection.inputs[0]);
  return sample?.path.length === 0 && sample.resource.key === undefined ? sample : undefined;
}

/** Through a call that leaves an address, a name or an id as it is. */
function tidiedIn({ origin: { node }, inputs = [] }: UnknownValue): AttributeRead | undefined {
  if (node?.kind !== "call") return undefined;
  const name = node.name.text;
  const escapesCommas = name === "replace" && literalString(node.arguments[1]) === ",";
  const given = inputs.filter((input) => !isEmpty(input));
  const isTidying = ["trimspace", "chomp", "coalesce"].includes(name) && given.length === 1;
  return escapesCommas || isTidying ? attributeOf(given[0]) : undefined;
}

/** The list in a `join` whose result is the whole of a value, and is not known. */
export function listJoinedIn(value: Value | undefined): Value | undefined {
  const whole = value?.kind === "string" && value.text.length === 1 ? value.text.holes[0] : value;
  const node = whole?.origin.node;
  if (whole?.kind !== "unknown" || node?.kind !== "call" || node.name.text !== "join") return undefined;
  return whole.inputs?.length === 2 ? whole.inputs[1] : undefined;
}

/** The value that makes up the whole of a text. */
function soleValueIn(text: Text): Value | undefined {
  const runs = text.runs.filter((run) => run.text);
  const whole = runs[0]?.via?.find(
    (passage) =>
      isResource(passage.value.reference?.target) &&
      toText(passage.value)?.chars === text.chars &&
      runs.every((run) => run.via?.includes(passage)),
  );
  return whole?.value ?? (runs.length === 1 ? runs[0]?.hole : undefined);
}

/** The values, and all that they are computed from or can turn out to be. */
export function withSources(values: readonly Value[]): Value[] {
  const found = new Set(values);
  for (const value of found) {
    const inputs = value.kind === "unknown" ? (value.inputs ?? []) : [];
    // A resource's own argument is what it is, whatever it was made from.
    const isAttribute = isResource(value.reference?.target);
    const passages = value.kind === "string" && !isAttribute ? interpolatedIn(value.text) : [];
    for (const source of [...inputs, ...partsOf(value), ...passages, ...(value.alternatives ?? [])]) {
      found.add(source);
    }
  }
  return [...found];
}

/** The resources and data sources of a type, in the whole configuration that an instance is part of. */
export function resourcesAround({ root }: ModuleInstance, type: string): readonly ResourceInstance[] {
  const byType = resourcesByRoot.get(root) ?? new Map<string, readonly ResourceInstance[]>();
  const resources = byType.get(type) ?? instancesAround(root).flatMap((each) => resourcesIn(each, type));
  resourcesByRoot.set(root, byType.set(type, resources));
  return resources;
}

/** Each of a root's module instances asks, and there can be thousands. */
const resourcesByRoot = new WeakMap<ModuleInstance, Map<string, readonly ResourceInstance[]>>();

export function resourcesIn(instance: ModuleInstance, type: string): ResourceInstance[] {
  return [...instance.resources("resource", type), ...instance.resources("data", type)];
}

function interpolatedIn(text: Text): Value[] {
  return text.runs.flatMap((run) => (run.text && run.via ? run.via.map(({ value }) => value) : []));
}
