import type { Engine } from "../engine/engine.js";
import type { Finding } from "../engine/finding.js";
import { type FixFilter, planVettedFixes, saveRewrite, type VettedFixResult } from "../engine/fixes/plan.js";
import type { Selection } from "../engine/selection.js";
import { errorMessage } from "../text/errors.js";
import type { CheckOptions } from "./commands/check.js";
import { ExitStatus } from "./exit-status.js";
import { displayPath, printError } from "./output.js";

/** Saves the fixes. Gives how many findings that mended, and an exit status. */
export async function applyFixes(engine: Engine, selection: Selection, options: CheckOptions) {
  const unsaved = new Map<string, string>();
  // A fix that spans files must not be saved in only some of them.
  const canBeSaved: FixFilter = ({ edits }) =>
    edits.every(({ file }) => {
      const cause = engine.host.files.whyReadOnly(file.path);
      if (cause) unsaved.set(file.path, cause);
      return !cause;
    });
  const { rewrites, fixed, refused } = await chooseFixes(engine, selection, options, canBeSaved);
  for (const rewrite of rewrites) {
    try {
      await saveRewrite(engine, rewrite);
    } catch (error) {
      unsaved.set(rewrite.before.path, errorMessage(error));
    }
  }
  for (const [file, cause] of unsaved) printError(`Cannot write ${displayPath(file)}: ${cause}.`);
  const isSaved = ({ fixes }: Finding) =>
    !fixes.find((fix) => fix.preferred)?.edits.some(({ file }) => unsaved.has(file.path));
  const status = refused.length > 0 ? ExitStatus.findings : ExitStatus.clean;
  return { fixed: fixed.filter(isSaved).length, status: unsaved.size > 0 ? ExitStatus.couldNotRun : status };
}

/** Those that the options allow. It changes no file, and names the ones whose fixes are refused. */
export async function chooseFixes(
  engine: Engine,
  selection: Selection,
  { unsafeFixes = false }: CheckOptions,
  allows: FixFilter = () => true,
): Promise<VettedFixResult> {
  const result = await planVettedFixes(
    engine,
    selection,
    (fix, finding) => (fix.safe || unsafeFixes) && allows(fix, finding),
  );
  for (const { path, reason } of result.refused)
    printError(`${displayPath(path)} is left as it is: ${reason}`);
  return result;
}
