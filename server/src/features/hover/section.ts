import type { Span } from "../../text/source.js";

/** What one source has to say about the text at the cursor. */
export interface Section {
  readonly at: Span;
  readonly markdown: string;
}
