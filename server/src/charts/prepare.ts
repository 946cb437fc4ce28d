import { readsInSteps } from "./analysis/reads.js";
import type { Chart } from "./chart.js";
import { readValuesFile } from "./defaults-file.js";
import { finishInBackground, type Steps } from "./format/steps.js";
import { schemaOf } from "./schema.js";

const preparations = new WeakMap<Chart, Promise<void>>();

/** Does in small steps what the first check against a chart would do in one, which would hold up typing. */
export function prepareChart(chart: Chart): Promise<void> {
  const preparation = preparations.get(chart) ?? finishInBackground(prepare(chart));
  preparations.set(chart, preparation);
  return preparation;
}

function* prepare(top: Chart): Steps<void> {
  const charts = [top];
  for (const chart of charts) {
    charts.push(...chart.subcharts);
    readValuesFile(chart);
    yield;
    const schema = schemaOf(chart);
    if (schema) yield* schema.compileAhead();
  }
  yield* readsInSteps(top);
}
