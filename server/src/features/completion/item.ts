import type { Range } from "../../text/source.js";

export interface Completions {
  /** In the order to show. */
  readonly items: readonly Completion[];
  /** Chart data is on its way, so asking again later gives more. */
  readonly isPending: boolean;
}

export interface Completion {
  readonly label: string;
  readonly kind: "map" | "key" | "annotation" | "value" | "chart" | "version";
  /** One plain line, such as the type and the default. */
  readonly detail?: string | undefined;
  readonly markdown?: string | undefined;
  readonly isDeprecated?: boolean | undefined;
  /** What `text` replaces: on the cursor's line, and around the cursor. */
  readonly range: Range;
  readonly text: string;
}
