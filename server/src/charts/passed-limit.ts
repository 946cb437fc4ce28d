import type { Chart } from "./chart.js";

/** For a template, `values.yaml` or schema. Helm's own limit on any file of a chart, since 3.17. */
export const MAX_FILE_LENGTH = 5 * 2 ** 20;
export const FILE_TOO_LARGE = `a file of ${MAX_FILE_LENGTH / 2 ** 20} MiB`;

export interface PassedLimit {
  /** From the top chart's root. Absent where the templates pass it together. */
  readonly file?: string;
  /** Such as "200 levels of nesting". */
  readonly limit: string;
}

/** For a file that a chart and each of its subcharts can have. */
export function firstLimitIn(
  chart: Chart,
  file: string,
  limitOf: (chart: Chart) => string | undefined,
): PassedLimit | undefined {
  const limit = limitOf(chart);
  if (limit) return { file, limit };
  for (const subchart of chart.subcharts) {
    const inner = firstLimitIn(subchart, file, limitOf);
    if (inner) return { ...inner, file: `charts/${subchart.metadata.name}/${inner.file}` };
  }
  return undefined;
}
