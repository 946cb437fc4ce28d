import type { Attribute, Block } from "../hcl/ast.js";
import { findBlocks } from "../hcl/query.js";
import { blockTypeOf, type Owner, type Part, PARTS } from "../knowledge/provider-schema.js";
import type { Scope } from "../terraform/evaluate/scope.js";
import { type Declaration, nestedType } from "../terraform/modules/declaration.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import { evaluateBlocks } from "../terraform/modules/nested-blocks.js";
import type { ResourceInstance } from "../terraform/modules/resource.js";
import { evaluateAttribute } from "../terraform/modules/variable.js";
import { providerSourceOf } from "../terraform/provider-version.js";
import { possibleValues } from "../terraform/values/inspect.js";
import type { MapValue, Value } from "../terraform/values/value.js";
import type { SourceFile, Span } from "../text/source.js";
import { HELM_PROVIDER } from "./provider-versions.js";

/** A block whose schema is the Helm provider's. */
export interface HelmDeclaration {
  readonly owner: Owner;
  readonly declaration: Declaration;
}

export function helmDeclarations(module: Module): HelmDeclaration[] {
  const of = (owner: Owner, type: string, label: string) =>
    module.declarations(type, label).map((declaration) => ({ owner, declaration }));
  return [
    ...helmProviderBlocks(module).map((declaration) => ({ owner: "provider" as const, declaration })),
    ...of("helm_release", "resource", "helm_release"),
    ...of("helm_template", "data", "helm_template"),
  ];
}

/** `required_providers` can give the Helm provider any local name. */
export function helmProviderBlocks(module: Module): Declaration[] {
  return module.declarations("provider").filter(({ block }) => {
    const name = block.labels[0]?.text ?? "";
    return name === "helm" || providerSourceOf(module, name) === HELM_PROVIDER;
  });
}

/** Where a declaration's arguments are evaluated: for a resource, in its first instance. */
export function scopeOf({ owner, declaration }: HelmDeclaration, instance: ModuleInstance): Scope {
  return owner === "provider" ? instance.scope : (instance.resourcesOf(declaration)[0] ?? instance).scope;
}

/** The objects that a declaration can give for a part, in either syntax. */
export function partObjects(declaration: Declaration, part: Part, scope: Scope): MapValue[] {
  const { blocks } = evaluateBlocks(declaration.blocks(blockTypeOf(part)), scope);
  const argument = evaluateAttribute(declaration.attribute(part.argument), scope);
  return [...blocks.map(({ object }) => object), ...objectsIn(argument)];
}

/** As `partObjects`, from what a resource has evaluated already. */
export function partObjectsOfResource(resource: ResourceInstance, part: Part): MapValue[] {
  const blocks = resource.nested(blockTypeOf(part));
  return [...blocks.map(({ object }) => object), ...objectsIn(resource.argument(part.argument)?.value)];
}

/** The objects that a value is or lists, in any branch. */
export function objectsIn(value: Value | undefined): MapValue[] {
  const found = new Set(value ? [value] : []);
  for (const each of found) {
    const inner = each.kind === "list" ? [...each.items, ...(each.rest ?? [])] : [];
    for (const other of [...possibleValues(each), ...inner]) found.add(other);
  }
  return [...found].filter((each) => each.kind === "map");
}

/** An argument or nested block, as it is written. */
export interface Setting {
  /** With its owner and the blocks around it, as in `provider.kubernetes.host`. */
  readonly path: string;
  readonly name: string;
  readonly at: Span;
  readonly item: Attribute | Block;
  readonly parent: Block;
}

const settingsByDeclaration = new WeakMap<Declaration, readonly Setting[]>();

/** Each setting comes before those inside it. The keys of objects are not settings. */
export function settingsOf({ owner, declaration }: HelmDeclaration): readonly Setting[] {
  const known = settingsByDeclaration.get(declaration);
  if (known) return known;
  const settings: Setting[] = [];
  settingsByDeclaration.set(declaration, settings);
  const add = (prefix: string, file: SourceFile, parent: Block, item: Setting["item"]): void => {
    const name = item.kind === "block" ? nestedType(item) : item.name.text;
    const path = `${prefix}.${name}`;
    const at = item.kind === "block" ? headerOf(file, item) : file.span(item.name);
    settings.push({ path, name, at, item, parent });
    const block = item.kind === "block" ? contentOf(item) : undefined;
    if (!block) return;
    for (const inner of [...block.body.attributes, ...block.body.blocks]) add(path, file, block, inner);
  };
  for (const { file, attribute } of declaration.attributes()) add(owner, file, declaration.block, attribute);
  for (const { file, block } of declaration.allBlocks()) add(owner, file, declaration.block, block);
  return settings;
}

/** The block that holds a nested block's settings, which for a `dynamic` one is its `content`. */
export function contentOf(block: Block): Block | undefined {
  return block.type.text === "dynamic" ? findBlocks(block.body, "content")[0] : block;
}

/** A block's type and labels. */
export function headerOf(file: SourceFile, block: Block): Span {
  return file.span({ start: block.start, end: (block.labels.at(-1) ?? block.type).end });
}

/** Empty for a top-level block that is not the Helm provider's. */
export function partsOf({ type, labels }: Block): readonly Part[] {
  const header = `${type.text} ${labels[0]?.text}`;
  if (header === "resource helm_release") return PARTS.helm_release;
  if (header === "data helm_template") return PARTS.helm_template;
  return header === "provider helm" ? PARTS.provider : [];
}
