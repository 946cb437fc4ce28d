import type { Selection } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { displayPath } from "./output.js";
import { statusLine } from "./status-line.js";

/** The same selection, whose checks and downloads show on the status line. */
export function withProgress({ charts }: Engine, selection: Selection): Selection {
  charts.onProgress(([first, ...others]) => {
    if (first !== undefined)
      statusLine.show(`Getting ${first}${others.length > 0 ? ` and ${others.length} more` : ""}`);
  });
  return {
    ...selection,
    onProgress: (done, module) =>
      statusLine.show(`Checking module ${done + 1} of ${selection.modules.length}: ${displayPath(module)}`),
  };
}
