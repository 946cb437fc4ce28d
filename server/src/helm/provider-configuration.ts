import type { Expression } from "../hcl/ast.js";
import { literalString, traversalNames } from "../hcl/query.js";
import { evaluate } from "../terraform/evaluate/evaluate.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Declaration, Module } from "../terraform/modules/module.js";
import type { ResourceInstance } from "../terraform/modules/resource.js";
import { providerSourceOf } from "../terraform/provider-version.js";
import type { Value } from "../terraform/values/value.js";
import type { Span } from "../text/source.js";

/** A `provider` block, in the instance of the module that holds it. */
export interface ProviderConfiguration {
  readonly declaration: Declaration;
  readonly instance: ModuleInstance;
  readonly argument: (name: string) => Value | undefined;
}

/** The block that configures a resource's provider, followed through aliases and callers. */
export function providerConfigurationOf(resource: ResourceInstance): ProviderConfiguration | undefined {
  let name: string | undefined = providerNameOf(resource);
  const source = providerSourceOf(resource.instance.module, localNameIn(name));
  for (
    let instance: ModuleInstance | undefined = resource.instance;
    instance && name;
    instance = instance.caller?.instance
  ) {
    const declaration = providerBlock(instance.module, name, source);
    if (declaration) return configurationOf(declaration, instance);
    name = instance.caller && nameInCaller(instance.caller.declaration, name);
  }
  return undefined;
}

/** Terraform goes by a provider's source, so a block can have another local name than the one that is asked for. */
function providerBlock(module: Module, name: string, source: string): Declaration | undefined {
  const blocks = module.declarations("provider");
  const alias = name.slice(localNameIn(name).length);
  return (
    blocks.find((block) => configuredName(block) === name) ??
    blocks.find((block) => {
      const localName = localNameIn(configuredName(block));
      return configuredName(block) === localName + alias && providerSourceOf(module, localName) === source;
    })
  );
}

function localNameIn(name: string): string {
  return name.replace(/\..*/s, "");
}

/** The provider's name, or an alias such as `helm.east`. */
export function providerNameOf(resource: ResourceInstance): string {
  const given = resource.declaration.attribute("provider")?.attribute.value;
  return given ? nameIn(given) : resource.type.replace(/_.*/, "");
}

export function configurationOf(declaration: Declaration, instance: ModuleInstance): ProviderConfiguration {
  return {
    declaration,
    instance,
    argument(name) {
      const found = declaration.attribute(name);
      return found && evaluate(found.attribute.value, found.file, instance.scope);
    },
  };
}

/** `helm`, or `helm.east` for a block with an alias. */
export function configuredName(provider: Declaration): string {
  const alias = literalString(provider.attribute("alias")?.attribute.value);
  return [provider.block.labels[0]?.text, alias].filter(Boolean).join(".");
}

/** Only a default configuration is inherited unasked. */
function nameInCaller(call: Declaration, name: string): string | undefined {
  return passedProvider(call, name)?.name ?? (name.includes(".") ? undefined : name);
}

/** What a module call's `providers` hands to the module under a name. */
export function passedProvider(call: Declaration, name: string): { name: string; span: Span } | undefined {
  const providers = call.attribute("providers");
  if (providers?.attribute.value.kind !== "object") return undefined;
  const passed = providers.attribute.value.items.find(({ key }) => nameIn(key) === name);
  return passed && { name: nameIn(passed.value), span: providers.file.span(passed.value) };
}

function nameIn(expression: Expression): string {
  return literalString(expression) ?? traversalNames(expression).join(".");
}
