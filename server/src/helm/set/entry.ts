import type { Text } from "../../terraform/values/text.js";
import type { MapValue, Value } from "../../terraform/values/value.js";

/** The Helm provider's major version. 0 and 1 count as 2. */
export type ProviderMajor = 2 | 3;

/** In the order in which they apply. */
export const SET_KINDS = ["set", "set_list", "set_sensitive", "set_wo"] as const;
export type SetKind = (typeof SET_KINDS)[number];

/** One name and value, whether written as a block, a `dynamic` block or an item of a list. */
export interface SetEntry {
  readonly form: "entry";
  readonly kind: SetKind;
  /** The entry as written. Its origin is the block or object, and each member has its site. */
  readonly object: MapValue;
  readonly name: Text;
  /** Before conversion to a string, or to a list of them. A missing one is null. */
  readonly value: Value;
  /** Undefined when it is unset or null. */
  readonly type: Value | undefined;
  /** False in a branch or loop that may not be taken. Such entries are checked, but not merged. */
  readonly certain: boolean;
}

/** Whether plans leave its value out. */
export function isSecretEntry({ kind }: SetEntry): boolean {
  return kind === "set_sensitive" || kind === "set_wo";
}
