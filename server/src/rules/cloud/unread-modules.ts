import { literalString } from "../../hcl/query.js";
import { keySuffix } from "../../terraform/address.js";
import type { Declaration } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import { instancesAround } from "../../terraform/modules/tree.js";
import { originOf, type Reference } from "../../terraform/values/value.js";
import { withSources } from "./trace.js";

/**
 * A configuration's calls of modules that are not at hand, each read as a resource whose arguments are its inputs.
 * Only those that are asked for are evaluated, since a root can have hundreds.
 */
export function unreadCallsAround(
  instance: ModuleInstance,
  includes: (call: Declaration) => boolean = () => true,
): ResourceInstance[] {
  return instancesAround(instance).flatMap((caller) =>
    caller.module
      .declarations("module")
      .filter((call) => includes(call) && caller.childrenOf(call).length === 0)
      .flatMap((call) => caller.resourcesOf(call)),
  );
}

export function sourceOf(call: Declaration): string {
  return literalString(call.attribute("source")?.attribute.value) ?? "";
}

export function addressOfCall({ name, key }: ResourceInstance): string {
  return `module.${name}${keySuffix(key)}`;
}

/** Whether a reference is to this call, and not to one of the same address in another module. */
export function isReadBy(call: ResourceInstance, { target }: Reference): boolean {
  if (target.address !== addressOfCall(call)) return false;
  const { instance, declaration } = call;
  const calls = instance.referenceTo(declaration, originOf(declaration.file, declaration.block), true);
  return withSources([calls]).some(({ reference }) => reference?.target === target);
}
