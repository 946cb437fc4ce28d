import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import { instancesAround } from "../../terraform/modules/tree.js";
import type { SourceFile } from "../../text/source.js";

/** The module whose code a file is, which for a value that callers pass on is not the release's own. */
export function moduleHolding(file: SourceFile | undefined, instance: ModuleInstance): Module | undefined {
  const holds = ({ module }: ModuleInstance) => module.files.some(({ source }) => source === file);
  return (holds(instance) ? instance : instancesAround(instance).find(holds))?.module;
}
