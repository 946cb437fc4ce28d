import type { PassedLimit } from "../passed-limit.js";

/** A path into the values of the top chart. Numbers are list indexes. */
export type ValuesPath = readonly (string | number)[];

/** In `ChartReads.paths`, stands for every member of a map or list. */
export const ANY_MEMBER = "*";

/**
 * Which values a chart reads. It covers the chart's own files only: where the chart hands a user's
 * string to `tpl`, a `{{ .Values.x }}` in that string reads a key that is not listed here.
 */
export interface ChartReads {
  lookup(path: ValuesPath): Reading;
  /** The named children that the chart reads at `path`. */
  keysAt(path: ValuesPath): string[];
  /** Every path that the chart reads, parents first, with subchart prefixes and `ANY_MEMBER` steps. */
  paths(): Iterable<string[]>;
  readonly required: readonly RequiredValue[];
  readonly removed: readonly RemovedValue[];
  /** Where present, any key may be read. */
  readonly limit?: PassedLimit | undefined;
}

export type Reading =
  /** `uses` is empty for a map that is only stepped through, and for a key that only the schema names. */
  | { readonly status: "read"; readonly uses: readonly Use[] }
  /** It may or may not matter. */
  | { readonly status: "open" }
  /** `depth` is the index of the first step that nothing reads. */
  | { readonly status: "unread"; readonly depth: number };

/** One way in which a value is consumed. A claim about a value should hold for all of its uses. */
export type Use = Site & Consumption;

export interface Site {
  /** From the top chart's root: "templates/service.yaml", "charts/redis/templates/_helpers.tpl". */
  readonly file: string;
  readonly offset: number;
}

export type Consumption =
  /** As a condition: `if`, `with`, `not`, `and`, `ternary`. Any non-empty string is true. */
  | { readonly kind: "tested" }
  /** A dependency's `condition` or tag, where Helm ignores all but booleans. */
  | { readonly kind: "switch" }
  /** By `eq`, `ne` or `has`. */
  | { readonly kind: "compared"; readonly literals: readonly string[] }
  /** `keys` says how a map's keys are printed, where that is sure. Look up a member for its own uses. */
  | { readonly kind: "ranged"; readonly keys: "bare" | "quoted" | undefined }
  /** Without quotes, so YAML decides the type. */
  | { readonly kind: "printed" }
  /** By `quote`, or between literal quotes. */
  | { readonly kind: "quoted" }
  /** By `toYaml` or `toJson`, which keep its type. Everything inside a dumped value has this use too. */
  | { readonly kind: "dumped" }
  /** For its type or presence: `kindIs`, `typeOf`, `hasKey`. The chart may take several shapes. */
  | { readonly kind: "inspected" }
  /** In a way that is not followed. */
  | { readonly kind: "other" };

/** Rendering fails when the merged value is missing or an empty string, and all conditions hold. */
export interface RequiredValue {
  readonly path: readonly string[];
  readonly message?: string | undefined;
  /** Undefined when the guards are not understood. */
  readonly conditions: readonly Condition[] | undefined;
}

/** Truthy as in Go templates: not false, 0, null, missing, or an empty string, list or map. */
export interface Condition {
  readonly path: readonly string[];
  readonly truthy: boolean;
}

/** A key that the chart reads only to say that it is gone. `lookup` calls it read. */
export interface RemovedValue {
  readonly path: readonly string[];
  readonly message: string;
  /** Whether setting it fails the render, rather than adding a note. */
  readonly fails: boolean;
}
