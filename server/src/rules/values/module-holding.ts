import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import { instancesAround } from "../../terraform/modules/tree.js";
import type { Value } from "../../terraform/values/value.js";
import type { SourceFile } from "../../text/source.js";

/** The module whose code a file is, which for a value that callers pass on is not the release's own. */
export function moduleHolding(file: SourceFile | undefined, instance: ModuleInstance): Module | undefined {
  const holds = ({ module }: ModuleInstance) => module.files.some(({ source }) => source === file);
  return (holds(instance) ? instance : instancesAround(instance).find(holds))?.module;
}

/** Whether a module above the instance writes some of the value. Other callers can give something else. */
export function comesFromCaller(value: Value, instance: ModuleInstance): boolean {
  const spans = [value.origin, ...(value.kind === "string" ? value.text.runs.map(({ span }) => span) : [])];
  for (let { caller } = instance; caller; caller = caller.instance.caller) {
    const { module } = caller.instance;
    if (module.files.some(({ source }) => spans.some((span) => span?.file === source))) return true;
  }
  return false;
}
