import { joinConversions } from "../../helm/syntax/conversion.js";
import { planModuleMigration } from "../../helm/syntax/module.js";
import { isInstalledPath } from "../../terraform/modules/installed.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import type { Edit } from "../../text/edit.js";
import { settingUses } from "./syntax-uses.js";

const planned = new WeakMap<ModuleInstance, readonly Edit[]>();

/** Converts a root and its local modules, which share one provider: all of them, or none. */
export function migrateRoot(root: ModuleInstance): readonly Edit[] {
  const known = planned.get(root);
  if (known) return known;
  const instances = new Map<Module, ModuleInstance>([[root.module, root]]);
  for (const instance of instances.values()) {
    for (const child of instance.children())
      if (!instances.has(child.module) && !isInstalledPath(child.module.directory))
        instances.set(child.module, child);
  }
  const { edits, obstacles } = joinConversions(
    [...instances.values()].map((each) => planModuleMigration(each)),
  );
  // Modules can share a file through a symbolic link.
  const distinct = new Map(
    edits.map((edit) => [[edit.file.path, edit.start, edit.end, edit.text].join("\0"), edit]),
  );
  const isHeldBack = root.configuration
    .installedMentioning("helm")
    .flatMap(settingUses)
    .some(({ major }) => major === 2);
  const whole = obstacles.length === 0 && !isHeldBack ? [...distinct.values()] : [];
  planned.set(root, whole);
  return whole;
}
