import type { Release } from "../helm/release.js";
import { analysisLimit } from "../rules/terraform/analysis-limit.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import { failuresIn } from "../terraform/values/inspect.js";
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
  const helmModules = engine.helmModules(directory);
  const callers = helmModules.flatMap(({ instance }) => modulesAbove(instance));
  const configurations = new Set(helmModules.map(({ instance }) => instance.configuration));
  return (
    [engine.workspace.module(directory), ...new Set(callers)].some(isBroken) ||
    [...configurations].some((it) => isBroken({ files: it.varFiles, unreadable: it.unreadableVarFiles })) ||
    [...findings, ...silenced].some(({ rule }) => rule === analysisLimit.id)
  );
}

/** Whether a release has values that could not be read, and whose findings are therefore not seen. */
export function hasUnreadValues({ documents }: Release): boolean {
  return documents.some(
    ({ error, value, certain }) => certain && (error?.code === "syntax" || failuresIn(value).length > 0),
  );
}

function modulesAbove({ caller }: ModuleInstance): Module[] {
  return caller ? [caller.instance.module, ...modulesAbove(caller.instance)] : [];
}

function isBroken({ files, unreadable }: Pick<Module, "files" | "unreadable">): boolean {
  return (
    unreadable.length > 0 ||
    files.some(({ errors }) => errors.some(({ code }) => code === "syntax" || code === "limit"))
  );
}
