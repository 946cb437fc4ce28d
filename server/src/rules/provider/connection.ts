import { partObjects } from "../../helm/provider-parts.js";
import { KUBERNETES } from "../../knowledge/provider-schema.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { MapValue } from "../../terraform/values/value.js";

/** The `kubernetes` settings of a module's `helm` providers, in either syntax. */
export function connectionsOf({ module, scope }: ModuleInstance): MapValue[] {
  return module
    .declarations("provider", "helm")
    .flatMap((provider) => partObjects(provider, KUBERNETES, scope));
}
