import { oncePer } from "../../text/once.js";
import type { ModuleInstance } from "./instance.js";
import type { ResourceInstance } from "./resource.js";

/** An instance, and those of the modules below it, in the order of their calls. */
export function instancesUnder(instance: ModuleInstance): ModuleInstance[] {
  return [instance, ...instance.children().flatMap(instancesUnder)];
}

/** Every instance under the same root, those nearest to the root first. */
export function instancesAround({ root }: ModuleInstance): readonly ModuleInstance[] {
  return breadthFirst(root);
}

const breadthFirst = oncePer((root: ModuleInstance) => {
  const instances = [root];
  for (const instance of instances) instances.push(...instance.children());
  return instances;
});

/** As Terraform prints it, with the module path and the instance key. */
export function fullAddress({ instance, address }: ResourceInstance): string {
  return instance.address ? `${instance.address}.${address}` : address;
}
