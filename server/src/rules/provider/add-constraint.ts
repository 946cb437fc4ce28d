import path from "node:path";
import { addBlock, addTopLevelBlock, replaceValue, setAttribute } from "../../hcl/edit/body.js";
import { setObjectItem } from "../../hcl/edit/collection.js";
import { adaptText, formatObject, indentLines, isJsonFile } from "../../hcl/edit/layout.js";
import { quoteString } from "../../hcl/edit/quote.js";
import { syntaxOf } from "../../hcl/edit/syntax.js";
import { literalString } from "../../hcl/query.js";
import { HELM_PROVIDER, requiredHelmName } from "../../helm/provider-versions.js";
import { isOverrideFileName } from "../../terraform/modules/file-names.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import { requiredProviders } from "../../terraform/provider-version.js";
import { mayBeRunByTerragrunt } from "../../terraform/terragrunt.js";
import { canMeetAll } from "../../terraform/version-constraint.js";
import { type Edit, insert } from "../../text/edit.js";
import type { SourceFile } from "../../text/source.js";

/** Gives the Helm provider a version in `required_providers`. A module without a `terraform` block gets one in `file`. */
export function requireHelm(module: Module, constraint: string, file: SourceFile): Edit[] | undefined {
  const edits = editsFor(module, quoteString(constraint), file);
  return edits.length === 0 || edits.some((edit) => isJsonFile(edit.file)) ? undefined : edits;
}

/** Whether a new entry in `required_providers` cannot break the module. */
export function takesRequirement(instance: ModuleInstance): boolean {
  return !isForOldTerraform(instance) && !mayGetRequirements(instance);
}

/** Before 0.13, `version` belongs in the provider block, and a requirement has no `source`. */
export function isForOldTerraform({ configuration }: ModuleInstance): boolean {
  const versions = configuration.modules
    .flatMap((module) => module.declarations("terraform"))
    .flatMap((settings) => literalString(settings.attribute("required_version")?.attribute.value) ?? []);
  return !canMeetAll([...versions, ">= 0.13"]);
}

/** Terragrunt often generates `required_providers`, and Terraform refuses a second such block. */
export function mayGetRequirements({ module, caller, configuration }: ModuleInstance): boolean {
  return (
    !caller &&
    requiredProviders(module).size === 0 &&
    mayBeRunByTerragrunt(configuration.sources, module.directory)
  );
}

function editsFor(module: Module, version: string, preferred: SourceFile): Edit[] {
  const entry = requiredProviders(module).get(requiredHelmName(module) ?? "helm");
  if (entry) {
    const { value } = entry.attribute;
    return value.kind === "object"
      ? setObjectItem(entry.file, value, "version", version)
      : replaceValue(entry.file, entry.attribute, version);
  }
  const object = formatObject([
    ["source", quoteString(HELM_PROVIDER)],
    ["version", version],
  ]);
  // An override file is often one machine's own.
  const settings = module
    .declarations("terraform")
    .filter(({ file }) => !isOverrideFileName(path.basename(file.path)));
  const [list] = settings.flatMap((declaration) => declaration.blocks("required_providers"));
  if (list) return setAttribute(list.file, list.block, "helm", object);

  const block = `required_providers {\n${indentLines(`helm = ${object}`)}\n}`;
  if (settings[0]) return addBlock(settings[0].file, settings[0].block, block);
  // A file that is linked in from elsewhere serves other modules too, which may have the block.
  const file = [preferred, ...module.files.map(({ source }) => source)].find(
    (candidate) => path.dirname(candidate.path) === module.directory && !isJsonFile(candidate),
  );
  if (!file) return [];
  const whole = `terraform {\n${indentLines(block)}\n}`;
  // A comment at the top can be a licence, or belong to the first block.
  return syntaxOf(file).body.blocks[0]?.start === 0
    ? [insert(file, 0, adaptText(file, 0, `${whole}\n\n`, ""))]
    : addTopLevelBlock(file, whole);
}
