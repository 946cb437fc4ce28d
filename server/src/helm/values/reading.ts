import type { DocumentError, DroppedText, DuplicateKey } from "./document.js";
import type { ValuesNode } from "./node.js";

/** What a text or an encoded value holds. With neither a node nor an error, that is unknown. */
export interface Reading {
  readonly node?: ValuesNode | undefined;
  readonly error?: DocumentError | undefined;
  readonly duplicates?: readonly DuplicateKey[];
  readonly dropped?: DroppedText | undefined;
}

/** What every node of one input starts from. The span serves where a node has none of its own. */
export type Trace = Pick<ValuesNode, "input" | "span" | "marks">;
