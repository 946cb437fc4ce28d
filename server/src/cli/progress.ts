import type { Engine } from "../engine/engine.js";
import type { Selection } from "../engine/selection.js";
import { downloadsInShort } from "../features/chart-status.js";
import { displayPath } from "./output.js";
import { statusLine } from "./status-line.js";

/** The same selection, whose checks and downloads show on the status line. */
export function withProgress({ charts }: Engine, selection: Selection): Selection {
  charts.onProgress((downloads) => {
    const message = downloadsInShort(downloads);
    if (message) statusLine.show(message);
  });
  return {
    ...selection,
    onProgress: (done, module) =>
      statusLine.show(`Checking module ${done + 1} of ${selection.modules.length}: ${displayPath(module)}`),
  };
}
