import type { Chart } from "../chart.js";
import type { ChartReads } from "./chart-reads.js";
import { ChartTree } from "./chart-tree.js";
import { type Demand, removedValues, requiredValues } from "./demands.js";
import { Heap, TooComplexError } from "./heap.js";
import { ReadTree } from "./read-tree.js";
import { Runner } from "./runner.js";
import { addSchemaKeys } from "./schema-keys.js";

export * from "./chart-reads.js";

const MAX_PASSES = 5;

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
  let reads = cache.get(chart);
  if (!reads) {
    try {
      reads = analyseChart(chart);
    } catch {
      reads = NOTHING_KNOWN;
    }
    cache.set(chart, reads);
  }
  return reads;
}

/** Throws `TooComplexError` when the chart takes too many steps. */
export function analyseChart(chart: Chart): ChartReads {
  const heap = new Heap();
  const charts = new ChartTree(chart, heap);
  const demands = runUntilSettled(charts, heap);
  for (const scope of charts.scopes) addSchemaKeys(scope.chart, scope.values, heap);
  const tree = new ReadTree(charts.root, charts.defaults);
  return {
    lookup: (path) => tree.lookup(path),
    keysAt: (path) => tree.keysAt(path),
    paths: () => tree.paths(),
    required: requiredValues(demands),
    removed: removedValues(demands, (node) => {
      const reading = tree.lookup(node.path() ?? []);
      const isLeaf = node.children.size === 0 && !node.each && !node.some;
      return isLeaf && !charts.root.open && reading.status === "read" ? reading.uses : undefined;
    }),
  };
}

/** Templates may store into `.Values` or `$` for others to read, so they run again until that adds nothing. */
function runUntilSettled({ scopes, library, defaults }: ChartTree, heap: Heap): Demand[] {
  const runner = new Runner(heap, library, defaults);
  const contexts = scopes.flatMap((scope) => scope.context);
  for (let pass = 1; pass <= MAX_PASSES; pass++) {
    const [changes, references] = [heap.sharedChanges, heap.sharedReferences(contexts)];
    const demands = scopes.flatMap(({ manifests, context, guards }) =>
      manifests.flatMap((manifest) => {
        const outcome = runner.run(manifest, context);
        runner.consumer.emit(outcome.output);
        return outcome.demands.map((demand) => ({ ...demand, guards: [...guards(), ...demand.guards] }));
      }),
    );
    if (heap.sharedChanges === changes || (pass > 1 && heap.sharedReferences(contexts) === references))
      return demands;
    runner.forgetOutcomes();
  }
  throw new TooComplexError();
}
