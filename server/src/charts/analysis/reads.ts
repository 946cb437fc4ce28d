import type { Chart } from "../chart.js";
import { valuesLimitIn } from "../defaults-file.js";
import { finish, type Steps } from "../format/steps.js";
import type { PassedLimit } from "../passed-limit.js";
import type { ChartReads } from "./chart-reads.js";
import { ChartTree, type Manifest } from "./chart-tree.js";
import { type Demand, removedValues, requiredValues } from "./demands.js";
import { Heap, TooComplexError } from "./heap.js";
import { ReadTree } from "./read-tree.js";
import { Runner } from "./runner.js";
import { addSchemaKeys } from "./schema-keys.js";

export * from "./chart-reads.js";

const NOTHING_KNOWN: ChartReads = {
  lookup: () => ({ status: "open" }),
  keysAt: () => [],
  paths: () => [],
  required: [],
  removed: [],
};

const cache = new WeakMap<Chart, ChartReads>();

/** Which values a chart reads. It never throws: in a chart that is beyond the analysis, every key is open. */
export function readsOf(chart: Chart): ChartReads {
  return cache.get(chart) ?? finish(readsInSteps(chart));
}

/** The work of `readsOf`, which is then at hand. */
export function* readsInSteps(chart: Chart): Steps<ChartReads> {
  let reads = cache.get(chart);
  try {
    reads ??= yield* analyse(chart);
  } catch (error) {
    reads = { ...NOTHING_KNOWN, limit: limitBehind(error) };
  }
  cache.set(chart, reads);
  return reads;
}

function limitBehind(error: unknown): PassedLimit | undefined {
  if (error instanceof TooComplexError) return { limit: error.message };
  // Templates that each keep within the limits can still exhaust the stack by including one another.
  return error instanceof RangeError ? { limit: "the depth of nested includes" } : undefined;
}

/** Throws when the chart takes too many steps. */
export function analyseChart(chart: Chart): ChartReads {
  return finish(analyse(chart));
}

function* analyse(chart: Chart): Steps<ChartReads> {
  // Defaults can be templates, and decide which branches count.
  const limit = valuesLimitIn(chart);
  if (limit) return { ...NOTHING_KNOWN, limit };
  const heap = new Heap();
  const charts = new ChartTree(heap);
  yield* charts.addTopChart(chart);
  const demands = yield* runManifests(charts, heap);
  for (const scope of charts.scopes) addSchemaKeys(scope.chart, scope.values, heap);
  const tree = new ReadTree(charts.root, charts.defaults);
  return {
    ...questionsTo(tree),
    limit: charts.library.limit,
    required: requiredValues(demands),
    removed: removedValues(demands, (node) => {
      const reading = tree.lookup(node.path() ?? []);
      const isLeaf = node.children.size === 0 && !node.each && !node.some;
      return isLeaf && !charts.root.open && reading.status === "read" ? reading.uses : undefined;
    }),
  };
}

/** Closures keep their whole scope alive, which in `analyse` has every parsed template. */
function questionsTo(tree: ReadTree): Pick<ChartReads, "lookup" | "keysAt" | "paths"> {
  return {
    lookup: (path) => tree.lookup(path),
    keysAt: (path) => tree.keysAt(path),
    paths: () => tree.paths(),
  };
}

function* runManifests({ scopes, library, defaults }: ChartTree, heap: Heap): Steps<Demand[]> {
  const runner = new Runner(heap, library, defaults);
  const runs = scopes.flatMap((scope) => scope.manifests.map((manifest) => ({ ...manifest, scope })));
  const all: Demand[] = [];
  for (const { routine, scope } of runs.sort(inRenderOrder)) {
    const { output, demands } = runner.run(routine, scope.context);
    runner.consumer.emit(output);
    for (const demand of demands) all.push({ ...demand, guards: [...scope.guards(), ...demand.guards] });
    yield;
  }
  return all;
}

/** Helm renders the deepest first, then in reverse order. Charts rely on it to prepare `.Values` in a file named "zzz…". */
function inRenderOrder(first: Manifest, second: Manifest): number {
  return second.name.split("/").length - first.name.split("/").length || (first.name < second.name ? 1 : -1);
}
