import { literalString } from "../hcl/query.js";
import { isInstalledPath } from "../terraform/modules/installed.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Declaration, Module } from "../terraform/modules/module.js";
import { localModulePath } from "../terraform/modules/module-source.js";
import type { Argument, ResourceInstance } from "../terraform/modules/resource.js";
import { unknownValue } from "../terraform/values/make.js";
import { originOf } from "../terraform/values/value.js";
import { textOf } from "../text/source.js";
import { SET_KINDS } from "./set/entry.js";

const SET_ARGUMENT = /\bset(_list|_sensitive)?\s*=\s*(\[|concat\b|local\.|var\.)/;

/** Calls of registry and git modules whose source or arguments suggest that they install charts. */
export function remoteHelmCalls(module: Module): Declaration[] {
  return module.declarations("module").filter((call) => {
    const source = call.attribute("source")?.attribute.value;
    const local = localModulePath(module.directory, source);
    if (!source || (local && !isInstalledPath(local))) return false;
    const text = textOf(call.file.span(call.block));
    return (
      /helm|addon/i.test(literalString(source) ?? "") ||
      SET_ARGUMENT.test(text) ||
      /\bchart\w*\s*=/.test(text)
    );
  });
}

/** Those that `terraform init` has not installed. */
export function unreadHelmCalls(instance: ModuleInstance): Declaration[] {
  return remoteHelmCalls(instance.module).filter((call) => instance.childrenOf(call).length === 0);
}

/**
 * Stand-ins for the releases of an unread call: one for its own `set` arguments, and one for those in each
 * object argument, as in `argocd = { set = [...] }`. All else about them is unknown.
 */
export function standInsFor(instance: ModuleInstance, call: Declaration): ResourceInstance[] {
  return instance.resourcesOf(call).flatMap((resource) => {
    const nested = call.attributes().flatMap(({ attribute }) => {
      const outer = attribute.value.kind === "object" ? resource.argument(attribute.name.text) : undefined;
      const object = outer?.value;
      if (!outer || object?.kind !== "map") return [];
      return (name: string): Argument | undefined => {
        const member = object.members.get(name);
        return member?.site && { ...outer, value: member.value, site: member.site };
      };
    });
    return [(name: string) => resource.argument(name), ...nested]
      .filter((argument) => SET_KINDS.some((kind) => isEntryList(argument(kind))))
      .map((argument) => standIn(resource, argument));
  });
}

function isEntryList(argument: Argument | undefined): boolean {
  const items = argument?.value.kind === "list" ? argument.value.items : [];
  return (
    items.length > 0 &&
    items.every((item) => item.kind === "map" && item.members.has("name") && item.members.has("value"))
  );
}

function standIn(call: ResourceInstance, argument: (name: string) => Argument | undefined): ResourceInstance {
  const source = call.argument("source");
  const unknown = source && {
    ...source,
    value: unknownValue(originOf(call.declaration.file, call.declaration.block)),
  };
  return {
    ...call,
    address: `module.${call.name}`,
    argument(name) {
      if (SET_KINDS.some((kind) => kind === name))
        return isEntryList(argument(name)) ? argument(name) : undefined;
      return ["chart", "values", "set_wo_revision"].includes(name) ? unknown : undefined;
    },
    nested: () => [],
  };
}
