import type { Edit } from "../../text/edit.js";
import type { Span } from "../../text/source.js";

/** The edits toward provider 3, and what they leave to do by hand. Both are empty for code that is done. */
export interface Conversion {
  readonly edits: readonly Edit[];
  readonly obstacles: readonly Obstacle[];
}

export interface Obstacle {
  readonly at: Span;
  /** Whole sentences: the cause, then the remedy. */
  readonly reason: string;
}

export function converted(edits: readonly Edit[]): Conversion {
  return { edits, obstacles: [] };
}

export function blocked(at: Span, reason: string): Conversion {
  return { edits: [], obstacles: [{ at, reason }] };
}

export function joinConversions(conversions: readonly Conversion[]): Conversion {
  return {
    edits: conversions.flatMap(({ edits }) => edits),
    obstacles: conversions.flatMap(({ obstacles }) => obstacles),
  };
}
