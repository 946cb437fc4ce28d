import { truncated } from "../../text/phrases.js";
import type { Span } from "../../text/source.js";

const MAX_QUOTED_LENGTH = 60;

/** The words of a YAML comment. A span is shown as `file:line`. */
export type Comment = readonly (string | Span)[];

/** The comments that say something, one after the other. */
export function joinComments(comments: readonly Comment[], separator = "; "): Comment {
  return comments
    .filter((comment) => comment.length > 0)
    .flatMap((comment, index) => (index > 0 ? [separator, ...comment] : comment));
}

export function shortened(text: string): string {
  return truncated(text, MAX_QUOTED_LENGTH);
}
