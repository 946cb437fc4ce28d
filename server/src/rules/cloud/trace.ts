import type { ValuesNode } from "../../helm/values/node.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { isResource, type ResourceInstance } from "../../terraform/modules/resource.js";
import { partsOf } from "../../terraform/values/inspect.js";
import type { Text } from "../../terraform/values/text.js";
import type { Value } from "../../terraform/values/value.js";

/** The Terraform values that a node is written with. None for literal YAML. */
export function valuesBehind(node: ValuesNode): Value[] {
  if (node.from) return [node.from];
  const text = node.kind === "scalar" || node.kind === "unknown" ? node.text : undefined;
  return [...(text ? interpolatedIn(text) : []), ...(node.kind === "unknown" ? node.holes : [])];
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
export function resourcesAround(instance: ModuleInstance, type: string): ResourceInstance[] {
  return instancesAround(instance).flatMap((each) => resourcesIn(each, type));
}

export function resourcesIn(instance: ModuleInstance, type: string): ResourceInstance[] {
  return [...instance.resources("resource", type), ...instance.resources("data", type)];
}

export function instancesAround({ root }: ModuleInstance): ModuleInstance[] {
  const instances = [root];
  for (const instance of instances) instances.push(...instance.children());
  return instances;
}

function interpolatedIn(text: Text): Value[] {
  return text.runs.flatMap((run) => (run.text && run.via ? run.via.map(({ value }) => value) : []));
}
