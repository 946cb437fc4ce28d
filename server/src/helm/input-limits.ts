import type { Configuration } from "../terraform/modules/configuration.js";
import type { Declaration } from "../terraform/modules/declaration.js";
import type { ResourceInstance } from "../terraform/modules/resource.js";
import type { Value } from "../terraform/values/value.js";
import { oncePer } from "../text/once.js";
import type { SetEntry } from "./set/entry.js";
import type { ValuesDocument } from "./values/document.js";
import { walk } from "./values/tree.js";

/** Of one block, over all its instances. */
export const MAX_SET_ENTRIES = 5000;
/** In the long items of `values` under one root. Many releases can read one large file, at 2 kB a value. */
export const MAX_NODES_IN_ALL = 100_000;
/** A shorter item is always read, so that other releases are still checked past the limit. */
const LONG_ITEM_LENGTH = 4096;

const limitsOfRun = oncePer(({ limits }: Configuration) => new InputLimits(limits.passed));

export function inputLimitsOf({ instance }: ResourceInstance): InputLimits {
  return limitsOfRun(instance.configuration);
}

/** Bounds what the releases of one Terraform run are given in all, which repetition multiplies. */
class InputLimits {
  readonly #entries = new Map<Declaration, number>();
  #nodes = 0;

  /** `passed` gets the limit that a block has passed, as a phrase. */
  constructor(private readonly passed: Map<Declaration, string>) {}

  /** Those of an instance's entries that are to be checked. */
  admitEntries(block: Declaration, entries: readonly SetEntry[]): SetEntry[] {
    const used = this.#entries.get(block) ?? 0;
    const admitted = entries.slice(0, MAX_SET_ENTRIES - used);
    this.#entries.set(block, used + admitted.length);
    if (admitted.length < entries.length)
      this.passed.set(block, `${MAX_SET_ENTRIES} entries in all instances of a block`);
    return admitted;
  }

  /** The documents of an item of `values`, or undefined past the limit. */
  readItem(block: Declaration, item: Value, read: () => ValuesDocument[]): ValuesDocument[] | undefined {
    if (item.kind !== "string" || item.text.length <= LONG_ITEM_LENGTH) return read();
    if (this.#nodes >= MAX_NODES_IN_ALL) {
      this.passed.set(block, `${MAX_NODES_IN_ALL} values in all releases of a root`);
      return undefined;
    }
    const documents = read();
    for (const { root } of documents) this.#nodes += root ? [...walk(root)].length : 0;
    return documents;
  }
}
