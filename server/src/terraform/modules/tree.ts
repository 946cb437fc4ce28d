import type { ModuleInstance } from "./instance.js";
import type { ResourceInstance } from "./resource.js";

/** An instance, and those of the modules below it, in the order of their calls. */
export function instancesUnder(instance: ModuleInstance): ModuleInstance[] {
  return [instance, ...instance.children().flatMap(instancesUnder)];
}

const instancesByRoot = new WeakMap<ModuleInstance, readonly ModuleInstance[]>();

/** Every instance under the same root, those nearest to the root first. */
export function instancesAround({ root }: ModuleInstance): readonly ModuleInstance[] {
  const known = instancesByRoot.get(root);
  if (known) return known;
  const instances = [root];
  for (const instance of instances) instances.push(...instance.children());
  instancesByRoot.set(root, instances);
  return instances;
}

/** As Terraform prints it, with the module path and the instance key. */
export function fullAddress({ instance, address }: ResourceInstance): string {
  return instance.address ? `${instance.address}.${address}` : address;
}
