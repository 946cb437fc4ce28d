/** A loaded chart. The store hands out one object per chart, so results may be cached on it by `WeakMap`. */
export interface Chart {
  readonly metadata: ChartMetadata;
  /**
   * By path from the chart's root, with forward slashes: "values.yaml", "templates/service.yaml".
   * Leaves out what `.helmignore` excludes and everything under "charts/".
   */
  readonly files: ReadonlyMap<string, ChartFile>;
  /** The charts that lie in "charts/". A dependency that is declared but not vendored is not among them. */
  readonly subcharts: readonly Chart[];
  readonly location: ChartLocation;
}

/** Read on first use. A file that cannot be read any more is empty. */
export interface ChartFile {
  bytes(): Uint8Array;
  /** Without a byte order mark. */
  text(): string;
}

export interface ChartMetadata {
  readonly name: string;
  /** As written. Empty when `Chart.yaml` has none. */
  readonly version: string;
  readonly apiVersion?: string | undefined;
  readonly appVersion?: string | undefined;
  readonly kubeVersion?: string | undefined;
  readonly description?: string | undefined;
  /** "application" or "library". */
  readonly type?: string | undefined;
  readonly deprecated: boolean;
  /** From `Chart.yaml`, or from `requirements.yaml` where that lists any. */
  readonly dependencies: readonly ChartDependency[];
}

export interface ChartDependency {
  readonly name: string;
  /** A constraint. */
  readonly version?: string | undefined;
  readonly repository?: string | undefined;
  readonly alias?: string | undefined;
  /** As written: paths separated by commas. */
  readonly condition?: string | undefined;
  readonly tags: readonly string[];
  /** The short form `NAME` is given as `{ child: "exports.NAME", parent: "." }`. */
  readonly importValues: readonly { readonly child: string; readonly parent: string }[];
}

/** `ChartStore.pathOfFile` and `pathOfChart` give real paths for both kinds. */
export type ChartLocation =
  | { readonly kind: "folder"; readonly path: string }
  | {
      readonly kind: "archive";
      /** The SHA-256 of the archive, in hex. */
      readonly digest: string;
      /** The chart's folder inside the archive: empty, or such as "charts/redis/". */
      readonly prefix: string;
      readonly archive: Uint8Array;
    };
