import type { Expression } from "../hcl/ast.js";
import { findAttribute, findItem, literalString } from "../hcl/query.js";
import type { SourceFile, Span } from "../text/source.js";
import type { FileAttribute } from "./modules/declaration.js";
import type { ModuleInstance } from "./modules/instance.js";
import type { Module } from "./modules/module.js";
import { admitsMajor } from "./version-constraint.js";

export interface ProviderRequirements {
  readonly locked?: { readonly version: string; readonly span: Span } | undefined;
  /**
   * All that `init` has to meet: those of a module, its callers, and then the root's other modules.
   * `required_providers` comes before provider blocks.
   */
  readonly constraints: readonly ProviderConstraint[];
}

export interface ProviderConstraint {
  readonly text: string;
  readonly span: Span;
  readonly from: "required_providers" | "provider";
  readonly module: Module;
  admits(major: number): boolean;
}

/** What the code says about the version of a provider, given as `namespace/name`. */
export function providerRequirements(instance: ModuleInstance, source: string): ProviderRequirements {
  const modules = new Set<Module>();
  for (let at: ModuleInstance | undefined = instance; at; at = at.caller?.instance) modules.add(at.module);
  const { configuration } = instance;
  const installed = configuration.installedMentioning(source.slice(source.indexOf("/") + 1));
  for (const module of [...configuration.modules, ...installed]) modules.add(module);
  const all = [...modules].flatMap((module) => constraintsOf(module, source));
  const constraints = [
    ...all.filter(({ from }) => from === "required_providers"),
    ...all.filter(({ from }) => from === "provider"),
  ];
  return { locked: lockedVersion(instance, source), constraints };
}

/** The `namespace/name` that a provider's local name stands for in a module. */
export function providerSourceOf(module: Module, localName: string): string {
  return sourceOf(localName, requiredProviders(module).get(localName));
}

export function constraintsOf(module: Module, source: string): ProviderConstraint[] {
  const constraints: ProviderConstraint[] = [];
  const add = (file: SourceFile, expression: Expression | undefined, from: ProviderConstraint["from"]) => {
    const text = literalString(expression);
    if (!expression || !text) return;
    const admits = (major: number) => admitsMajor(text, major);
    constraints.push({ text, span: file.span(expression), from, module, admits });
  };
  const entries = requiredProviders(module);
  const isThisProvider = (name: string) => sourceOf(name, entries.get(name)) === source;
  for (const [name, { file, attribute }] of entries) {
    if (!isThisProvider(name)) continue;
    const { value } = attribute;
    add(file, value.kind === "object" ? findItem(value, "version")?.value : value, "required_providers");
  }
  for (const provider of module.declarations("provider")) {
    const version = provider.attribute("version");
    if (version && isThisProvider(provider.block.labels[0]?.text ?? "")) {
      add(version.file, version.attribute.value, "provider");
    }
  }
  return constraints;
}

function lockedVersion(instance: ModuleInstance, source: string): ProviderRequirements["locked"] {
  const lock = instance.configuration.lockFile;
  const block = lock?.body.blocks.find(
    ({ type, labels }) => type.text === "provider" && withoutHost(labels[0]?.text ?? "") === source,
  );
  const expression = block && findAttribute(block.body, "version")?.value;
  const version = literalString(expression);
  return lock && expression && version ? { version, span: lock.source.span(expression) } : undefined;
}

/** By local name. Override files come last, so their entries win. */
export function requiredProviders(module: Module): Map<string, FileAttribute> {
  const entries = new Map<string, FileAttribute>();
  for (const settings of module.declarations("terraform")) {
    for (const { file, block } of settings.blocks("required_providers")) {
      for (const attribute of block.body.attributes) entries.set(attribute.name.text, { file, attribute });
    }
  }
  return entries;
}

function sourceOf(localName: string, entry: FileAttribute | undefined): string {
  const value = entry?.attribute.value;
  const written = value?.kind === "object" ? literalString(findItem(value, "source")?.value) : undefined;
  return withoutHost(written ?? localName);
}

/** Terraform's and OpenTofu's registries, and their mirrors, serve the same releases. */
function withoutHost(source: string): string {
  return ["hashicorp", ...source.toLowerCase().split("/")].slice(-2).join("/");
}
