import type { Engine } from "../engine/engine.js";
import { leavesWorkByHand, type Migration, planMigration } from "../features/migrate/plan.js";
import type { GroupPlan } from "../features/migrate/plan-group.js";
import { saveAll } from "../features/save-all.js";
import { summarize } from "../features/migrate/summary.js";
import type { MigrateOptions } from "./commands/migrate.js";
import { ExitStatus } from "./exit-status.js";
import { displayPath, print, printableLines } from "./output.js";
import { patchesOf, printPatch } from "./report/patch.js";
import { secretLinesIn } from "./report/secret-lines.js";
import { withEngine } from "./with-engine.js";
import { fromWorkingDirectory } from "./working-directory.js";

/** Gives the exit status. */
export function runMigrate(givenPaths: readonly string[], options: MigrateOptions): Promise<number> {
  const paths = givenPaths.map(fromWorkingDirectory);
  // Outside a repository, roots that share a module with the named ones are looked for from here.
  return withEngine([...paths, process.cwd()], options, async (engine) => {
    const migration = await planMigration(engine, paths, "named");
    return options.diff ? show(engine, migration) : save(engine, migration);
  });
}

/** Only the patch goes to standard output, so that it can be piped to `git apply`. */
function show(engine: Engine, migration: Migration): number {
  const changed = migration.ready.flatMap((plan) => plan.changed);
  const rewrites = migration.ready.flatMap((plan) => plan.rewrites);
  const patch = patchesOf(rewrites, secretLinesIn(engine, changed));
  printPatch(patch.text);
  process.stderr.write(printableLines(summarize(migration, "Would convert", displayPath)));
  return patch.isPartial ? ExitStatus.findings : statusOf(migration);
}

async function save(engine: Engine, migration: Migration): Promise<number> {
  const ready: GroupPlan[] = [];
  const unsaved: GroupPlan[] = [];
  for (const plan of migration.ready) {
    const obstacles = await saveAll(engine, plan.rewrites);
    if (obstacles.length === 0) ready.push(plan);
    else unsaved.push({ ...plan, obstacles });
  }
  print(
    printableLines(
      summarize(
        { ...migration, ready, blocked: [...migration.blocked, ...unsaved] },
        "Converted",
        displayPath,
      ),
    ),
  );
  return unsaved.length > 0 ? ExitStatus.couldNotRun : statusOf(migration);
}

function statusOf(migration: Migration): number {
  return leavesWorkByHand(migration) ? ExitStatus.findings : ExitStatus.clean;
}
