import { analysisLimit } from "../rules/terraform/analysis-limit.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import type { Engine } from "./engine.js";
import type { Finding } from "./finding.js";
import type { Doubt } from "./run-rules.js";

/** What the rules found in one module, and what they could not tell. */
export interface Inspection {
  readonly directory: string;
  /** One for each instance that has it. */
  readonly findings: Finding[];
  /** Those that ignore comments cover. */
  readonly silenced: readonly Finding[];
  readonly doubts: readonly Doubt[];
  readonly skipsReleases: boolean;
}

/** Whether any rule may have findings that this run cannot see: with other variables, or in code that it could not read. */
export function isPartial(engine: Engine, inspection: Inspection): boolean {
  const { directory, findings, silenced, skipsReleases } = inspection;
  const { environment, varFiles = [] } = engine.options;
  if (skipsReleases || varFiles.length > 0) return true;
  if (
    environment !== undefined &&
    engine.instances.environmentNames(directory).some((name) => name !== environment)
  )
    return true;
  const callers = engine.helmModules(directory).flatMap(({ instance }) => modulesAbove(instance));
  return (
    [engine.workspace.module(directory), ...new Set(callers)].some(isBroken) ||
    [...findings, ...silenced].some(({ rule }) => rule === analysisLimit.id)
  );
}

function modulesAbove({ caller }: ModuleInstance): Module[] {
  return caller ? [caller.instance.module, ...modulesAbove(caller.instance)] : [];
}

function isBroken({ files, unreadable }: Module): boolean {
  return (
    unreadable.length > 0 ||
    files.some(({ errors }) => errors.some(({ code }) => code === "syntax" || code === "limit"))
  );
}
