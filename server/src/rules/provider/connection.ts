import { contentOf, helmProviderBlocks, objectsIn, partObjects } from "../../helm/provider-parts.js";
import { KUBERNETES } from "../../knowledge/provider-schema.js";
import { nestedType } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { evaluateBlocks } from "../../terraform/modules/nested-blocks.js";
import type { MapValue } from "../../terraform/values/value.js";

/** The `kubernetes` settings of a module's Helm providers, in either syntax. */
export function connectionsOf({ module, scope }: ModuleInstance): MapValue[] {
  return helmProviderBlocks(module).flatMap((provider) => partObjects(provider, KUBERNETES, scope));
}

/** Their `exec` settings, with those that a `dynamic` block may or may not make. */
export function execsOf(instance: ModuleInstance): MapValue[] {
  const written = helmProviderBlocks(instance.module)
    .flatMap((provider) => provider.blocks("kubernetes"))
    .flatMap(
      ({ file, block }) => contentOf(block)?.body.blocks.map((inner) => ({ file, block: inner })) ?? [],
    )
    .filter(({ block }) => nestedType(block) === "exec");
  return [
    ...connectionsOf(instance).flatMap(({ members }) => objectsIn(members.get("exec")?.value)),
    ...evaluateBlocks(written, instance.scope).blocks.flatMap(({ object, certain }) =>
      certain ? [] : object,
    ),
  ];
}
