import type { Engine } from "../engine/engine.js";
import { type Rewrite, saveRewrite } from "../engine/fixes/plan.js";
import type { Obstacle } from "../helm/syntax/conversion.js";
import { errorMessage } from "../text/errors.js";
import { SourceFile } from "../text/source.js";
import { startOf } from "./places.js";

const UNWRITABLE = "This file cannot be written";

/** Saves all the files or none: after a failure, those already saved are put back. Gives what failed. */
export async function saveAll(engine: Engine, rewrites: readonly Rewrite[]): Promise<Obstacle[]> {
  const readOnly = rewrites.flatMap(({ before: { path } }) => {
    const cause = engine.host.files.whyReadOnly(path);
    return cause ? { at: startOf(path), reason: `${UNWRITABLE}: ${cause}.` } : [];
  });
  if (readOnly.length > 0) return readOnly;
  for (const [index, rewrite] of rewrites.entries()) {
    const failures = await attempt(engine, rewrite, UNWRITABLE);
    if (failures.length === 0) continue;
    for (const { before, after } of rewrites.slice(0, index)) {
      const undo = {
        before: new SourceFile(before.path, after, before.hasByteOrderMark),
        after: before.text,
      };
      failures.push(...(await attempt(engine, undo, "This file is changed, and cannot be put back")));
    }
    return failures;
  }
  return [];
}

async function attempt(engine: Engine, rewrite: Rewrite, failure: string): Promise<Obstacle[]> {
  try {
    await saveRewrite(engine, rewrite);
    return [];
  } catch (error) {
    const cause = errorMessage(error);
    return [{ at: startOf(rewrite.before.path), reason: `${failure}: ${cause}.` }];
  }
}
