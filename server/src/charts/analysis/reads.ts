import type { Chart } from "../chart.js";
import type { ChartReads } from "./chart-reads.js";

export * from "./chart-reads.js";

const NOTHING_KNOWN: ChartReads = {
  lookup: () => ({ status: "open" }),
  keysAt: () => [],
  paths: () => [],
  required: [],
  removed: [],
};

/** Which values a chart reads. Until the templates are interpreted, every key is open. */
export function readsOf(_chart: Chart): ChartReads {
  return NOTHING_KNOWN;
}
