import { helmModulesIfAble, withChartData } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { isSelected, type Selection } from "../engine/selection.js";
import { chartCoverage, type ChartCoverage } from "../features/chart-status.js";
import { counted } from "../text/phrases.js";
import type { CheckOptions } from "./commands/check.js";
import { ExitStatus } from "./exit-status.js";
import { printError } from "./output.js";

/** Which of the selected releases have their chart, once all loads have ended. */
export function coverageOf(engine: Engine, selection: Selection): Promise<ChartCoverage> {
  const releases = selection.modules.flatMap((directory) =>
    helmModulesIfAble(engine, directory)
      .flatMap((module) => module.releases)
      .filter(({ header }) => isSelected(engine, selection, directory, header)),
  );
  return withChartData(engine, () => chartCoverage(releases));
}

export function coverageStatus(
  { releases, checked }: ChartCoverage,
  { requireCharts }: CheckOptions,
): number {
  if (!requireCharts || checked === releases) return ExitStatus.clean;
  printError(
    `--require-charts is set, and ${counted(releases - checked, "release")} had no chart to check against.`,
  );
  return ExitStatus.couldNotRun;
}
