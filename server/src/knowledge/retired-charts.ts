import table from "./retired-charts.json" with { type: "json" };

export interface ChartAddress {
  readonly repository: string;
  /** `*` stands for every chart of the repository. */
  readonly chart: string;
}

/** A chart or repository that has moved or ended. With `from_version`, a maintained chart that renamed values. */
export interface Retirement extends ChartAddress {
  /** Other URLs of the repository, and the names that people give it locally. */
  readonly aliases?: readonly string[];
  readonly status: string;
  readonly since: string;
  readonly successor?: ChartAddress;
  /** Only the URL changes. */
  readonly drop_in: boolean;
  /** Which of the old versions the successor holds is not confirmed. */
  readonly may_lack_versions?: boolean;
  readonly note: string;
  readonly from_version?: string;
  readonly values_renamed?: Readonly<Record<string, string | undefined>>;
}

export const RETIREMENTS: readonly Retirement[] = table;

/** The records for a chart in a repository given by URL or alias, those that name the chart first. */
export function recordsFor(repository: string, chart: string): Retirement[] {
  const name = repository.replace(/\/+$/, "").replace(/^http:/, "https:");
  const inRepository = RETIREMENTS.filter(
    (record) => record.repository === name || record.aliases?.includes(name),
  );
  return [chart, "*"].flatMap((wanted) => inRepository.filter((record) => record.chart === wanted));
}

/** The gravest record, and among equals the most helpful. */
export function retirementOf(repository: string, chart: string): Retirement | undefined {
  const records = recordsFor(repository, chart).filter((record) => !record.from_version);
  return (
    records.find(({ status }) => status === "gone") ??
    records.find(({ status }) => status !== "moved") ??
    records[0]
  );
}

export interface Rename {
  readonly from: string;
  readonly to: string;
}

/** The keys that some records rename. One that a later record moves again is followed to its last place. */
export function renamesIn(records: readonly Retirement[]): Rename[] {
  const steps = records
    .toSorted((a, b) => a.since.localeCompare(b.since))
    .flatMap((record) =>
      Object.entries(record.values_renamed ?? {}).flatMap(([from, to]) => (to ? { from, to, record } : [])),
    );
  const moved = (key: string, { from, to }: Rename): string =>
    `${key}.`.startsWith(`${from}.`) ? to + key.slice(from.length) : key;
  return steps.map(({ from, to, record }, index) => ({
    from,
    to: steps
      .slice(index)
      .filter((later) => later.record !== record)
      .reduce(moved, to),
  }));
}
