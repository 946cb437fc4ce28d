import path from "node:path";
import { isJsonFile } from "../../hcl/edit/layout.js";
import type { SourceFile } from "../../text/source.js";

const MODULE_FILE = /\.(tf|tofu)(\.json)?$/;

/** Editor backups end in `~` or `#`, so the extension rules them out. */
export function isModuleFileName(name: string): boolean {
  return MODULE_FILE.test(name) && !name.startsWith(".");
}

/** The names that make up a module, in load order. A `.tofu` file replaces the `.tf` file of its name. */
export function moduleFileNames(names: readonly string[]): string[] {
  const candidates = new Set(names.filter(isModuleFileName));
  return [...candidates]
    .filter((name) => {
      const replacement = name.replace(/\.tf(\.json)?$/, ".tofu$1");
      return replacement === name || !candidates.has(replacement);
    })
    .sort();
}

export function isOverrideFileName(name: string): boolean {
  return /(^|_)override$/.test(name.replace(MODULE_FILE, ""));
}

/** The variable files that Terraform loads unasked; later ones win. */
export function automaticVarFileNames(names: readonly string[]): string[] {
  return [
    ...["terraform.tfvars", "terraform.tfvars.json"].filter((name) => names.includes(name)),
    ...names.filter((name) => /\.auto\.tfvars(\.json)?$/.test(name)).sort(),
  ];
}

export function isTerraformFile(file: string): boolean {
  return isModuleFileName(path.basename(file));
}

/** A module or variables file in the native syntax. */
export function isHcl(file: SourceFile): boolean {
  return !isJsonFile(file) && (isTerraformFile(file.path) || file.path.endsWith(".tfvars"));
}

/** Whether a folder has the name under which people keep a root's local modules. */
export function isModulesFolder(folder: string): boolean {
  return /^modules?$/.test(path.basename(folder));
}
