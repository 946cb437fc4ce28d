import type { Chart } from "../../charts/chart.js";
import type { Engine } from "../../engine/engine.js";
import { releasesIn } from "../../helm/module.js";
import type { Release } from "../../helm/release.js";
import type { Cursor } from "../cursor.js";
import { annotationKeys, chartKeys, valuesFor } from "./candidates.js";
import { completeChartArgument } from "./chart-arguments.js";
import { keyInsertion, valueInsertion } from "./insertion.js";
import type { Completion, Completions } from "./item.js";
import { mend, type Mended } from "./mend.js";
import { type Site, sitesAt } from "./site.js";

/** What can be typed at the cursor, for the releases of the modules in some folders. */
export function complete(engine: Engine, directories: readonly string[], cursor: Cursor): Completions {
  const releases = () => releasesIn(directories.flatMap((directory) => engine.helmModules(directory)));
  const { file, offset } = cursor;
  const mended = /\.(tf|tofu|tfvars)$/.test(file.path) ? mend(engine.sources.parse(file), offset) : undefined;
  if (!mended)
    return completeChartArgument(releases(), engine.charts, cursor) ?? completeValues(releases(), cursor);

  return engine.workspace.withTexts(new Map([[file.path, mended.text]]), () => {
    const read = engine.sources.read(file.path);
    const found = completeValues(releases(), read.status === "read" ? { file: read.source, offset } : cursor);
    return { ...found, items: found.items.map((item) => withoutMending(item, mended)) };
  });
}

function completeValues(releases: readonly Release[], cursor: Cursor): Completions {
  const items = new Map<string, Completion>();
  const seen = new Set<Chart | undefined>();
  let isPending = false;
  for (const { release, site } of sitesAt(releases, cursor)) {
    const lookup = release.chart.load();
    const chart = lookup?.status === "ready" ? lookup.value : undefined;
    isPending ||= lookup?.status === "pending";
    if (seen.has(chart)) continue;
    seen.add(chart);
    for (const item of itemsAt(site, chart)) if (!items.has(item.label)) items.set(item.label, item);
  }
  return { items: [...items.values()], isPending };
}

function itemsAt(site: Site, chart: Chart | undefined): Completion[] {
  const range = { start: site.range.start, end: site.range.end };
  if (site.role === "value") {
    return valuesFor(chart, site.path).map((value) => ({
      label: String(value),
      kind: "value",
      range,
      text: valueInsertion(value, site),
    }));
  }
  return [...(chart ? chartKeys(chart, site.parent) : []), ...annotationKeys(site.parent)]
    .filter(({ name }) => !site.siblings.includes(name))
    .map((key) => ({ ...key, label: key.name, range, text: keyInsertion(key, site) }));
}

function withoutMending(item: Completion, { filler, lacksEquals }: Mended): Completion {
  const range = { start: item.range.start, end: item.range.end - filler };
  return { ...item, range, text: lacksEquals ? `${item.text} = ` : item.text };
}
