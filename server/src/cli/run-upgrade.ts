import { confirmSyntaxErrors, select, type Selection, withChartData } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { toFinding } from "../engine/finding.js";
import { UserError } from "../engine/user-error.js";
import { saveAll } from "../features/save-all.js";
import { inventoryOf } from "../features/upgrade/inventory.js";
import { breaksValues, planUpgrade, requireAvailable, type UpgradePlan } from "../features/upgrade/plan.js";
import { editLines, inventoryLines, planLines } from "../features/upgrade/text.js";
import { type ChartUse, chartUses } from "../features/upgrade/uses.js";
import { planEdits, type UpgradeEdits } from "../features/upgrade/write.js";
import { atArgument } from "../rules/chart/chart-arguments.js";
import { syntaxError } from "../rules/terraform/syntax-error.js";
import { unreadableFile } from "../rules/terraform/unreadable-file.js";
import type { UpgradeOptions } from "./commands/upgrade.js";
import { ExitStatus } from "./exit-status.js";
import { displayPath, print, printableLines, printError } from "./output.js";
import { patchesOf, printPatch } from "./report/patch.js";
import { SecretLines } from "./report/secret-lines.js";
import { inventoryJson, upgradeJson } from "./report/upgrade-json.js";
import { withEngine } from "./with-engine.js";
import { fromWorkingDirectory } from "./working-directory.js";

/** Gives the exit status. */
export function runUpgrade(givenPaths: readonly string[], options: UpgradeOptions): Promise<number> {
  const { chart, to, diff, format } = options;
  if (chart === undefined && (to !== undefined || diff))
    throw new UserError(`${to === undefined ? "--diff" : "--to"} needs --chart NAME.`);
  const paths = givenPaths.map(fromWorkingDirectory);
  // Outside a repository, modules that share a version with the named ones are looked for from here.
  return withEngine([...paths, process.cwd()], options, async (engine) => {
    const selection = select(engine, paths);
    await warnOfUnreadFiles(engine, selection);
    const uses = selectedUses(engine, selection);
    if (chart === undefined) {
      const charts = await withChartData(engine, () => inventoryOf(uses));
      print(format === "json" ? inventoryJson(charts) : printableLines(inventoryLines(charts)));
      return ExitStatus.clean;
    }
    const plan = await withChartData(engine, () => planUpgrade(uses, chart, to));
    requireAvailable(plan);
    const edits = to !== undefined || diff ? await planEdits(engine, plan.impacts) : undefined;
    if (edits && !diff) await save(engine, edits);
    report(plan, edits, edits && diff ? patchFor(engine, plan, edits) : undefined, options);
    const isDone =
      !plan.impacts.some(breaksValues) && plan.unavailable.length === 0 && !edits?.declined.length;
    return isDone ? ExitStatus.clean : ExitStatus.findings;
  });
}

/** A file selects the releases in it, and those whose version it holds. */
function selectedUses(engine: Engine, selection: Selection): ChartUse[] {
  const uses = selection.modules.flatMap((module) =>
    chartUses(engine, [module]).filter(({ release }) =>
      selection.includes({ at: release.header, context: [atArgument(release, "version").at] }, module),
    ),
  );
  return [...new Map(uses.map((use) => [use.release, use])).values()];
}

async function warnOfUnreadFiles(engine: Engine, { modules, unreadableFolders }: Selection): Promise<void> {
  const faults = modules.flatMap((directory) =>
    [syntaxError, unreadableFile].flatMap((rule) =>
      Array.from(rule.checkFiles?.(engine.workspace.module(directory)) ?? [], (it) => toFinding(rule, it)),
    ),
  );
  const confirmed = [...(await confirmSyntaxErrors(engine, faults)), ...unreadableFolders];
  for (const file of new Set(confirmed.map(({ at }) => at.file.path)))
    printError(`Releases may be missing: ${displayPath(file)} cannot be read in full. Run tfhelm check.`);
}

async function save(engine: Engine, { rewrites }: UpgradeEdits): Promise<void> {
  const failures = await saveAll(engine, rewrites);
  if (failures.length > 0)
    throw new UserError(
      failures.map(({ at, reason }) => `${displayPath(at.file.path)}: ${reason}`).join("\n"),
    );
}

function patchFor(engine: Engine, { impacts }: UpgradePlan, { rewrites }: UpgradeEdits): string {
  const modules = new Set(
    impacts.flatMap(({ use }) => [use.root, use.context.module.instance.module.directory]),
  );
  const secrets = new SecretLines([...modules].flatMap((directory) => engine.check(directory)));
  return patchesOf(rewrites, secrets);
}

/** With a patch, only that goes to standard output, so that it can be piped to `git apply`. */
function report(
  plan: UpgradePlan,
  edits: UpgradeEdits | undefined,
  patch: string | undefined,
  { format }: UpgradeOptions,
): void {
  if (format === "json") return print(upgradeJson(plan, edits, patch));
  const verb = patch === undefined ? "Wrote" : "Would write";
  const text = printableLines([
    ...planLines(plan, displayPath),
    ...(edits ? editLines(edits, verb, displayPath) : []),
  ]);
  if (patch === undefined) return print(text);
  process.stderr.write(text);
  printPatch(patch);
}
