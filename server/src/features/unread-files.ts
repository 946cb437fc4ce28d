import { confirmSyntaxErrors } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { type Finding, toFinding } from "../engine/finding.js";
import { syntaxError, syntaxErrorsIn } from "../rules/terraform/syntax-error.js";
import { notChecked, unreadableFile } from "../rules/terraform/unreadable-file.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Module } from "../terraform/modules/module.js";
import { groupBy } from "../text/collections.js";

/**
 * The first fault of each file that does not parse or cannot be read, among those of some modules and the
 * variables files of some roots. It is for results other than findings, so no config or comment hides one.
 */
export async function unreadFiles(
  engine: Engine,
  modules: readonly Module[],
  roots: readonly ModuleInstance[],
): Promise<Finding[]> {
  const configurations = roots.map(({ configuration }) => configuration);
  const parsed = new Set([
    ...modules.flatMap(({ files }) => files),
    ...configurations.flatMap(({ varFiles }) => varFiles),
  ]);
  const unreadable = [
    ...modules.flatMap((module) => module.unreadable),
    ...configurations.flatMap(({ unreadableVarFiles }) => unreadableVarFiles),
  ];
  const faults = await confirmSyntaxErrors(engine, [
    ...[...parsed].flatMap(syntaxErrorsIn).map((problem) => toFinding(syntaxError, problem)),
    ...unreadable.map((file) => toFinding(unreadableFile, notChecked(file))),
  ]);
  return groupBy(faults, ({ at }) => at.file.path).map(([first]) => first);
}
