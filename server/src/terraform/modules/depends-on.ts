import type { Attribute, Expression } from "../../hcl/ast.js";
import { allAttributes, descendants, literalString, traversalNames } from "../../hcl/query.js";
import { oncePer } from "../../text/once.js";
import type { Declaration } from "./declaration.js";
import type { Caller, ModuleInstance } from "./instance.js";
import type { ResourceInstance } from "./resource.js";

/** Something that Terraform orders: a declaration, or a local's or a module argument's attribute. */
type Step = readonly [ModuleInstance, Declaration | Attribute];

/**
 * Whether Terraform handles `to` before `from`. As in Terraform, the text decides and not the values: a
 * reference in a branch that is never taken counts.
 */
export function dependsOn(from: ResourceInstance, to: ResourceInstance): boolean {
  return predecessorsOf(from).get(to.instance)?.has(to.declaration) ?? false;
}

type Steps = ReadonlyMap<ModuleInstance, ReadonlySet<Step[1]>>;

const predecessorsOf = oncePer(({ instance: start, declaration }: ResourceInstance): Steps => {
  const seen = new Map<ModuleInstance, Set<Step[1]>>();
  const pending = stepsBefore([start, declaration]);
  for (let step = pending.pop(); step; step = pending.pop()) {
    const [instance, node] = step;
    const visited = seen.get(instance) ?? new Set();
    if (visited.has(node)) continue;
    seen.set(instance, visited.add(node));
    for (const next of stepsBefore(step)) pending.push(next);
  }
  return seen;
});

function stepsBefore([instance, node]: Step): Step[] {
  if ("kind" in node) return referencesIn(node).flatMap((names) => stepsNamed(instance, names));
  const attributes = [
    ...node.attributes().map(({ attribute }) => attribute),
    ...node.allBlocks().flatMap(({ block }) => allAttributes(block.body)),
  ];
  const steps = attributes.map((attribute): Step => [instance, attribute]);
  for (let caller = instance.caller; caller; caller = caller.instance.caller) {
    steps.push(...callAttributes(caller, ["depends_on", "count", "for_each"]));
  }
  if (node.block.type.text !== "module") return steps;
  for (const child of instance.childrenOf(node)) {
    for (const type of ["resource", "data", "module", "output"]) {
      for (const declaration of child.module.declarations(type)) steps.push([child, declaration]);
    }
  }
  return steps;
}

function stepsNamed(instance: ModuleInstance, [first = "", second = "", third]: string[]): Step[] {
  const { module, caller } = instance;
  const stepTo = (node: Step[1] | undefined, where = instance): Step[] => (node ? [[where, node]] : []);
  switch (first) {
    case "var":
      return caller ? callAttributes(caller, [second]) : [];
    case "local":
      return stepTo(module.local(second)?.attribute);
    case "resource":
    case "data":
    case "ephemeral":
      return stepTo(module.find(first, second, third ?? ""));
    case "module": {
      const call = module.find("module", second);
      const children = call ? instance.childrenOf(call) : [];
      if (third === undefined || children.length === 0) return stepTo(call);
      return children.flatMap((child) => stepTo(child.module.find("output", third), child));
    }
    default:
      return stepTo(module.find("resource", first, second));
  }
}

function callAttributes(caller: Caller, names: readonly string[]): Step[] {
  return names.flatMap((name): Step[] => {
    const found = caller.declaration.attribute(name);
    return found ? [[caller.instance, found.attribute]] : [];
  });
}

const referencesIn = oncePer(({ name, value }: Attribute): readonly string[][] => {
  const references: string[][] = [];
  const prefixes = new Set<Expression>();
  for (const node of descendants(value)) {
    if (node.kind === "get-attribute") prefixes.add(node.target);
    if (prefixes.has(node)) continue;
    // JSON files, and code from before Terraform 0.12, quote the addresses.
    const quoted = name.text === "depends_on" ? literalString(node) : undefined;
    const names = quoted?.replace(/\[.*/, "").split(".") ?? traversalNames(node);
    if (names.length > 1) references.push(names);
  }
  return references;
});
