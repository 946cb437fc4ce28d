// The protocol for explaining Terraform's output. The client bundles this file, so it imports only types.

import type { CodeLink, CodePlace } from "./common.js";

/** From `ExplainParams` to an `ExplainResult`. */
export const EXPLAIN_REQUEST = "tfhelm/explain";

export interface ExplainParams {
  readonly output: string;
  /** The URI of the document that the user is in. Its module is preferred to the others in the workspace. */
  readonly document?: string | undefined;
}

export interface ExplainResult {
  /** Plain text, as `tfhelm explain -` prints it. */
  readonly text: string;
  readonly links: readonly CodeLink[];
  /** Where to look first: the finding that fits best, or else the release. */
  readonly target?: CodePlace | undefined;
}
