import { readsOf } from "../charts/analysis/reads.js";
import type { Chart } from "../charts/chart.js";
import { defaultsOf, VALUES_FILE } from "../charts/defaults.js";
import { type HelmModule, releasesIn } from "../helm/module.js";
import type { ValuesPath } from "../helm/values/node.js";
import type { Range } from "../text/source.js";
import { chartKeysAt } from "./completion/chart-keys-at.js";
import type { Cursor } from "./cursor.js";

/** A place in one of `chart.files`. */
export interface Definition {
  readonly chart: Chart;
  readonly file: string;
  readonly range: Range;
}

/** Where the chart has the key under the cursor: in a `values.yaml`, else in a template, else the map around it. */
export function definition(modules: readonly HelmModule[], cursor: Cursor): Definition | undefined {
  for (const { chart, path } of chartKeysAt(releasesIn(modules), cursor)) {
    const found = inValues(chart, path) ?? inTemplates(chart, path) ?? inValues(chart, path.slice(0, -1));
    if (found) return found;
  }
  return undefined;
}

function inValues(chart: Chart, path: ValuesPath): Definition | undefined {
  const defaults = defaultsOf(chart);
  const place = defaults.at(path)?.places[0] ?? defaults.describe(path).place;
  return place && { chart: place.chart, file: VALUES_FILE, range: place.key };
}

function inTemplates(top: Chart, path: ValuesPath): Definition | undefined {
  const reads = readsOf(top);
  const reading = reads.lookup(path);
  const isNamed = reads.keysAt(path.slice(0, -1)).some((key) => key === path.at(-1));
  const use = isNamed && reading.status === "read" ? reading.uses[0] : undefined;
  return use && inFile(top, use.file, { start: use.offset, end: use.offset });
}

function inFile(chart: Chart, file: string, range: Range): Definition | undefined {
  if (chart.files.has(file)) return { chart, file, range };
  const [, name, inner] = /^charts\/([^/]+)\/(.+)/.exec(file) ?? [];
  const declared = chart.metadata.dependencies.find(({ alias }) => alias === name)?.name ?? name;
  const subchart = chart.subcharts.find(({ metadata }) => metadata.name === declared);
  return subchart && inner ? inFile(subchart, inner, range) : undefined;
}
