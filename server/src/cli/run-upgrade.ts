import { withChartData } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import type { Finding } from "../engine/finding.js";
import { isSelected, select, type Selection } from "../engine/selection.js";
import { UserError } from "../engine/user-error.js";
import { saveAll } from "../features/save-all.js";
import { unreadFiles } from "../features/unread-files.js";
import { unreadModules } from "../features/unread-modules.js";
import { inventoryOf } from "../features/upgrade/inventory.js";
import { type LeftOut, releasesLeftOut } from "../features/upgrade/left-out.js";
import { breaksValues, planUpgrade, requireAvailable, type UpgradePlan } from "../features/upgrade/plan.js";
import { editLines, inventoryLines, leftOutLines, planLines } from "../features/upgrade/text.js";
import { isChartUse, type ReleaseUse, releaseUses } from "../features/upgrade/uses.js";
import { planEdits, type UpgradeEdits } from "../features/upgrade/write.js";
import { atArgument } from "../rules/chart/chart-arguments.js";
import type { UpgradeOptions } from "./commands/upgrade.js";
import { ExitStatus } from "./exit-status.js";
import { displayPath, print, printableLines, printError } from "./output.js";
import { type Patch, patchesOf, printPatch } from "./report/patch.js";
import { secretLinesIn } from "./report/secret-lines.js";
import { inventoryJson, upgradeJson } from "./report/upgrade-json.js";
import { withEngine } from "./with-engine.js";
import { fromWorkingDirectory } from "./working-directory.js";

interface Upgrade {
  readonly plan: UpgradePlan;
  readonly leftOut: LeftOut;
  readonly edits: UpgradeEdits | undefined;
  readonly patch: Patch | undefined;
}

/** Gives the exit status. */
export function runUpgrade(givenPaths: readonly string[], options: UpgradeOptions): Promise<number> {
  const { chart, to, diff, format } = options;
  if (chart === undefined && (to !== undefined || diff))
    throw new UserError(`${to === undefined ? "--diff" : "--to"} needs --chart NAME.`);
  const paths = givenPaths.map(fromWorkingDirectory);
  // Outside a repository, modules that share a version with the named ones are looked for from here.
  return withEngine([...paths, process.cwd()], options, async (engine) => {
    const selection = select(engine, paths);
    const all = selectedUses(engine, selection);
    await warnOfUnreadFiles(engine, selection, all);
    const uses = all.filter(isChartUse);
    const leftOut = { releases: releasesLeftOut(all, chart), modules: unreadModules(engine, selection) };
    if (chart === undefined) {
      const charts = await withChartData(engine, () => inventoryOf(uses));
      if (format === "json") print(inventoryJson(charts, leftOut));
      else print(printableLines(inventoryLines(charts, leftOut, displayPath)));
      return ExitStatus.clean;
    }
    // The plan is about to be refused, and these may be why.
    if (!uses.some((use) => use.chart === chart)) leftOutLines(leftOut, displayPath).forEach(printError);
    const plan = await withChartData(engine, () => planUpgrade(uses, chart, to));
    requireAvailable(plan);
    const edits = to !== undefined || diff ? await planEdits(engine, plan.impacts) : undefined;
    if (edits && !diff) await save(engine, edits);
    const upgrade = {
      plan,
      leftOut,
      edits,
      patch: edits && diff ? patchFor(engine, plan, edits) : undefined,
    };
    report(upgrade, options);
    return leavesWork(upgrade) ? ExitStatus.findings : ExitStatus.clean;
  });
}

/** A file selects the releases in it, and those whose version it holds. */
function selectedUses(engine: Engine, selection: Selection): ReleaseUse[] {
  const uses = selection.modules.flatMap((module) =>
    releaseUses(engine, [module]).filter(({ release }) =>
      isSelected(engine, selection, module, release.header, [atArgument(release, "version").at]),
    ),
  );
  return [...new Map(uses.map((use) => [use.release, use])).values()];
}

async function warnOfUnreadFiles(
  engine: Engine,
  selection: Selection,
  uses: readonly ReleaseUse[],
): Promise<void> {
  const modules = selection.modules.map((directory) => engine.workspace.module(directory));
  const roots = uses.map(({ context }) => context.module.instance.root);
  const warn = (missing: string, faults: readonly Finding[]) => {
    for (const { at } of faults)
      printError(
        `${missing} may be missing: ${displayPath(at.file.path)} cannot be read in full. Run tfhelm check.`,
      );
  };
  warn("Releases", [...(await unreadFiles(engine, modules, [])), ...selection.unreadableFolders]);
  warn("Versions and values", await unreadFiles(engine, [], roots));
}

async function save(engine: Engine, { rewrites }: UpgradeEdits): Promise<void> {
  const failures = await saveAll(engine, rewrites);
  if (failures.length > 0)
    throw new UserError(
      failures.map(({ at, reason }) => `${displayPath(at.file.path)}: ${reason}`).join("\n"),
    );
}

function patchFor(engine: Engine, { impacts }: UpgradePlan, { rewrites }: UpgradeEdits): Patch {
  const modules = impacts.flatMap(({ use }) => [use.root, use.context.module.instance.module.directory]);
  return patchesOf(rewrites, secretLinesIn(engine, modules));
}

/** With a patch, only that goes to standard output, so that it can be piped to `git apply`. */
function report({ plan, leftOut, edits, patch }: Upgrade, { format }: UpgradeOptions): void {
  if (format === "json") return print(upgradeJson(plan, leftOut, edits, patch?.text));
  const text = printableLines([
    ...planLines(plan, displayPath),
    ...(edits ? editLines(edits, patch ? "Would write" : "Wrote", displayPath) : []),
    ...leftOutLines(leftOut, displayPath),
  ]);
  if (!patch) return print(text);
  process.stderr.write(text);
  printPatch(patch.text);
}

function leavesWork({ plan, edits, patch }: Upgrade): boolean {
  const declined = [...plan.unavailable, ...(edits?.declined ?? [])];
  return plan.impacts.some(breaksValues) || declined.length > 0 || !!patch?.isPartial;
}
