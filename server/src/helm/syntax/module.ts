import type { HclFile } from "../../hcl/ast.js";
import { PARTS, REMOVALS } from "../../knowledge/provider-schema.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import { providerRequirements } from "../../terraform/provider-version.js";
import type { Edit } from "../../text/edit.js";
import { isWithin } from "../../text/source.js";
import { headerOf, helmDeclarations, helmProviderBlocks, partsOf, settingsOf } from "../provider-parts.js";
import { HELM_PROVIDER } from "../provider-versions.js";
import { convertBlocks } from "./blocks.js";
import { convertConstraint } from "./constraint.js";
import { blocked, type Conversion, converted, joinConversions } from "./conversion.js";
import { findListReferences } from "./references.js";

/**
 * The syntax of one module's own files for provider 3: blocks, references and constraints. It does not look
 * at values. `others` are further instances of the module, whose callers can pass in other releases. The
 * edits still need `realign`.
 */
export function planModuleMigration(instance: ModuleInstance, ...others: ModuleInstance[]): Conversion {
  const { files } = instance.module;
  const references = new Map(
    [instance, ...others]
      .flatMap(findListReferences)
      .map(({ at, edits }) => [`${at.file.path}:${at.start}:${at.end}`, edits]),
  );
  const constraints = providerRequirements(instance, HELM_PROVIDER).constraints;
  const inner = [...[...references.values()].flat(), ...constraints.flatMap(convertConstraint)];
  const inFile = ({ source }: HclFile) => inner.filter((edit) => edit.file === source);
  return joinConversions([
    ...files.map((file) => convertFile(file, inFile(file), instance.module)),
    ...leftovers(instance.module),
  ]);
}

function convertFile({ source: file, body }: HclFile, inner: readonly Edit[], module: Module): Conversion {
  const providers = new Set(helmProviderBlocks(module).map(({ block }) => block));
  return joinConversions(
    body.blocks.map((block) => {
      const own = inner.filter((edit) => isWithin(edit, block));
      const parts = providers.has(block) ? PARTS.provider : partsOf(block);
      return parts.length > 0 ? convertBlocks({ file, block }, undefined, own, parts) : converted(own);
    }),
  );
}

/** What an earlier major has removed already needs a decision that syntax cannot make. */
function leftovers(module: Module): Conversion[] {
  const repositories = module.declarations("data", "helm_repository").map(({ file, block }) => ({
    path: "helm_repository",
    name: "helm_repository",
    at: headerOf(file, block),
  }));
  return [...helmDeclarations(module).flatMap(settingsOf), ...repositories].flatMap(({ path, name, at }) => {
    const removal = REMOVALS.get(path);
    return removal ? blocked(at, `Provider 3 has no ${name}. ${removal.instead}`) : [];
  });
}
