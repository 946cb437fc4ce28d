import type { Text } from "../../terraform/values/text.js";
import type { Span } from "../../text/source.js";
import type { ValuesNode, ValuesPath } from "../values/node.js";
import type { SetEntry } from "./entry.js";

/** What one entry does to the values. */
export interface EntryOutcome {
  /** The limit of tfhelm's own at which reading stopped, as a phrase. */
  readonly limit?: string | undefined;
  /** More than one when a comma adds keys. None where the path is unknown or has an empty key. */
  readonly assignments: readonly Assignment[];
  /** The unescaped commas that end a value, after which Helm reads another name. */
  readonly commas: readonly Text[];
  readonly error?: EntryError | undefined;
  /** Provider 2 drops the value: it is empty, and its list item does not exist yet. */
  readonly lost?: boolean | undefined;
  /** Provider 2 orders entries by a checksum, and this one's depends on something unknown. */
  readonly orderUnknown?: boolean | undefined;
  /** The identical entry that provider 2 applies in its place. */
  readonly collapsedInto?: SetEntry | undefined;
}

export interface Assignment {
  readonly path: ValuesPath;
  readonly node: ValuesNode;
}

export type EntryErrorCode =
  | "key-without-value"
  | "empty-key"
  | "unterminated-list"
  | "bad-index"
  | "text-after-index"
  | "negative-index"
  | "index-too-large"
  | "too-deep"
  | "conflict"
  | "invalid-literal"
  | "invalid-type"
  | "null-value"
  | "null-item"
  | "not-a-string"
  | "not-a-list"
  | "unsupported-kind";

export interface EntryError {
  readonly code: EntryErrorCode;
  /** As the provider says it, but without sensitive text. */
  readonly message: string;
  /** The provider panics, and Terraform says "Plugin did not respond". */
  readonly crash: boolean;
  readonly part: "name" | "value" | "type";
  /** In that part's text. For `set_list` the value's text is `{a,b}`. */
  readonly offset: number;
  readonly span: Span;
  /** For `conflict`: what is in the way of the map or list that the name needs. */
  readonly conflictsWith?: ValuesNode | undefined;
}
