import { analyseChart, type ChartReads } from "../../../server/src/charts/analysis/reads.js";
import type { Chart, ChartDependency, ChartMetadata } from "../../../server/src/charts/chart.js";

interface ChartOptions {
  readonly name?: string;
  readonly type?: string;
  readonly dependencies?: readonly (Partial<ChartDependency> & { name: string })[];
  readonly subcharts?: readonly Chart[];
}

export function chartOf(files: Record<string, string>, options: ChartOptions = {}): Chart {
  const { name = "app", type, dependencies = [], subcharts = [] } = options;
  const metadata: ChartMetadata = {
    name,
    type,
    version: "1.0.0",
    deprecated: false,
    dependencies: dependencies.map((dependency) => ({ tags: [], importValues: [], ...dependency })),
  };
  const entries = Object.entries(files).map(
    ([path, text]) => [path, { text: () => text, bytes: () => Buffer.from(text) }] as const,
  );
  return { metadata, files: new Map(entries), subcharts, location: { kind: "folder", path: name } };
}

/** What a chart with one template reads. */
export function readsOfTemplate(
  template: string,
  files: Record<string, string> = {},
  options?: ChartOptions,
) {
  return analyseChart(chartOf({ "templates/main.yaml": template, ...files }, options));
}

export function pathOf(dotted: string): (string | number)[] {
  return dotted.split(".").map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

/** Sorts the dotted paths of `expected`, which are separated by spaces, by their real status. */
export function statusesOf(reads: ChartReads, expected: Record<string, string>): Record<string, string> {
  const paths = Object.values(expected).join(" ").split(" ");
  const found: Record<string, string> = {};
  for (const path of paths) {
    const { status } = reads.lookup(pathOf(path));
    found[status] = `${found[status] ?? ""} ${path}`.trim();
  }
  return found;
}
