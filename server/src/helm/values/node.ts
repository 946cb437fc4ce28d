import type { Marks } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import type { UnknownValue, Value } from "../../terraform/values/value.js";
import type { Span } from "../../text/source.js";
import type { SetEntry, SetKind } from "../set/entry.js";
import type { ValuesDocument } from "./document.js";

/** Part of the values that Helm gets. Nodes are never changed once a tree is built. */
export type ValuesNode = ScalarNode | ListNode | MapNode | UnknownNode;

export type ValuesInput = SetEntry | ValuesDocument;

/** Keys and list indexes from the root. */
export type ValuesPath = readonly (string | number)[];

interface NodeBase {
  /** The entry or document that gave it. */
  readonly input: ValuesInput;
  /** The text to underline. */
  readonly span: Span;
  readonly marks: Marks;
  /** The Terraform value behind it, where it was encoded from one or is the whole of a `set` value. */
  readonly from?: Value | undefined;
  /** What an earlier input had put at the same path. */
  readonly overrode?: ValuesNode | undefined;
}

export interface ScalarNode extends NodeBase {
  readonly kind: "scalar";
  /** `set` gives 64-bit integers, and documents give floats. */
  readonly value: string | number | bigint | boolean | null;
  /** The text that Helm read it from, quotes included. Absent for an encoded value, and for a gap in a list. */
  readonly text?: Text | undefined;
}

export interface ListNode extends NodeBase {
  readonly kind: "list";
  readonly items: readonly ValuesNode[];
  /** It can hold more items than these. */
  readonly open?: boolean | undefined;
}

export interface MapNode extends NodeBase {
  readonly kind: "map";
  readonly members: ReadonlyMap<string, ValuesMember>;
  /** It can hold more keys than these. */
  readonly open?: boolean | undefined;
}

export interface ValuesMember {
  /** The key as written, with its escapes or quotes. */
  readonly key: Text;
  readonly node: ValuesNode;
}

/** Wholly or partly known only at plan or apply. */
export interface UnknownNode extends NodeBase {
  readonly kind: "unknown";
  readonly text: Text;
  readonly holes: readonly UnknownValue[];
}

/** The whole entry, or the item of `values`. */
export function inputSpan(input: ValuesInput): Span {
  return input.form === "entry" ? input.object.origin : input.site;
}

/** The argument of the release that holds it. */
export function inputArgument(input: ValuesInput): SetKind | "values" {
  return input.form === "entry" ? input.kind : "values";
}
