import { isJsonFile } from "../../hcl/edit/layout.js";
import { expressionsAt } from "../../hcl/edit/syntax.js";
import { helmDeclarations, settingsOf } from "../../helm/provider-parts.js";
import type { ProviderMajor } from "../../helm/set/entry.js";
import { findListReferences, type ListReference } from "../../helm/syntax/references.js";
import { findObjectReferences } from "../../helm/syntax/to-blocks-references.js";
import { ADDITIONS, PARTS } from "../../knowledge/provider-schema.js";
import type { Declaration } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import { type Span, textOf } from "../../text/source.js";

/** Code that only one major of the provider runs. */
export interface SyntaxUse {
  readonly major: ProviderMajor;
  readonly at: Span;
  /** Such as "the set block". */
  readonly name: string;
}

export interface ReferenceUse extends SyntaxUse, ListReference {
  /** Inside `try` or `can`, so the other major gets the fallback and no error. */
  readonly isGuarded: boolean;
}

const settingUsesByModule = new WeakMap<Module, SyntaxUse[]>();
const referenceUsesByRoot = new WeakMap<ModuleInstance, Map<Module | Declaration, ReferenceUse[]>>();

/** Those in the blocks of releases, templates and providers. JSON has one syntax for both majors. */
export function settingUses(module: Module): SyntaxUse[] {
  let uses = settingUsesByModule.get(module);
  if (uses) return uses;
  uses = helmDeclarations(module).flatMap((helm) =>
    settingsOf(helm).flatMap(({ path, name, item, at, parent }): SyntaxUse[] => {
      if (parent !== helm.declaration.block || isJsonFile(at.file)) return [];
      const parts = PARTS[helm.owner];
      if (item.kind === "block") {
        return parts.some(({ block }) => block === name) ? [{ major: 2, at, name: `the ${name} block` }] : [];
      }
      const isNew =
        parts.some(({ argument }) => argument === name) || ADDITIONS.get(path)?.since.startsWith("3.");
      return isNew ? [{ major: 3, at, name: `the ${name} argument` }] : [];
    }),
  );
  settingUsesByModule.set(module, uses);
  return uses;
}

/** Those that read a release's `metadata`, in a module and in its callers, which may not use Helm themselves. */
export function referenceUses(instance: ModuleInstance): ReferenceUse[] {
  const referenceUsesByCall =
    referenceUsesByRoot.get(instance.root) ?? new Map<Module | Declaration, ReferenceUse[]>();
  referenceUsesByRoot.set(instance.root, referenceUsesByCall);
  // The instances of one call differ only in their values.
  const key = instance.caller?.declaration ?? instance.module;
  let own = referenceUsesByCall.get(key);
  if (!own) {
    own = [
      ...findListReferences(instance).flatMap((reference) => toUse(reference, 2)),
      ...findObjectReferences(instance).flatMap((reference) => toUse(reference, 3)),
    ];
    referenceUsesByCall.set(key, own);
  }
  return instance.caller ? [...own, ...referenceUses(instance.caller.instance)] : own;
}

/** Whether anything that runs together with a module needs a major. */
export function isNeededAround(instance: ModuleInstance, major: ProviderMajor): boolean {
  const references = referenceUses(instance).filter(({ isGuarded }) => !isGuarded);
  return [...instance.configuration.modules.flatMap(settingUses), ...references].some(
    (use) => use.major === major,
  );
}

function toUse(reference: ListReference, major: ProviderMajor): ReferenceUse[] {
  const { at } = reference;
  if (isJsonFile(at.file)) return [];
  const around = expressionsAt(at.file, at.start).filter(
    (node) => node.start < at.start && at.end < node.end,
  );
  const guard = around.findLast((node) => node.kind === "call" && ["try", "can"].includes(node.name.text));
  const name = /\bpostrender\b/.test(textOf(at)) ? "postrender" : "metadata";
  // Code for both majors tries one form and then the other, or asks which one works.
  const isForBoth =
    (guard && textOf(at.file.span(guard)).split(name).length > 2) ||
    (guard?.kind === "call" && guard.name.text === "can") ||
    around.some(
      (node) => node.kind === "conditional" && /\bcan\(/.test(textOf(at.file.span(node.condition))),
    );
  return isForBoth ? [] : [{ ...reference, major, name: `the reference to ${name}`, isGuarded: !!guard }];
}
