import type { Attribute } from "../../hcl/ast.js";
import { keySuffix, type InstanceKey } from "../address.js";
import { evaluate } from "../evaluate/evaluate.js";
import type { Scope } from "../evaluate/scope.js";
import { originOf, type Origin, type Referent, type Value } from "../values/value.js";
import { declaredName, type Declaration } from "./declaration.js";
import type { ModuleInstance } from "./instance.js";
import { Memo } from "./memo.js";
import { evaluateBlocks, type NestedBlock, type NestedBlocks } from "./nested-blocks.js";
import { readResource } from "./read-resource.js";
import type { Presence } from "./repetition.js";

export { dependsOn } from "./depends-on.js";

/** One instance of a `resource` or `data` block. */
export interface ResourceInstance extends Referent, Placement {
  readonly mode: "resource" | "data";
  argument(name: string): Argument | undefined;
  /** Static and `dynamic` blocks in source order. */
  nested(type: string): readonly NestedBlock[];
  /** Whether there can be blocks of the type besides the certain ones. */
  hasUnknownBlocks(type: string): boolean;
}

interface Placement {
  readonly instance: ModuleInstance;
  readonly declaration: Declaration;
  readonly key: InstanceKey;
  /** With that of the module calls above it. */
  readonly presence: Presence;
  /** The module's, with `count` or `each`. */
  readonly scope: Scope;
}

export interface Argument {
  readonly value: Value;
  /** The expression written after the `=`. */
  readonly site: Origin;
  readonly attribute: Attribute;
}

export function isResource(referent: Referent | undefined): referent is ResourceInstance {
  return referent?.mode === "resource" || referent?.mode === "data";
}

/** What a block sees when it refers to itself. */
const IN_CYCLE: NestedBlocks = { blocks: [], hasUnknown: true };

export function createResource(placement: Placement): ResourceInstance {
  const { declaration, key, scope } = placement;
  const mode = declaration.block.type.text === "data" ? "data" : "resource";
  const type = declaration.block.labels[0]?.text ?? "";
  const name = declaredName(declaration);
  const address = `${mode === "data" ? "data." : ""}${type}.${name}${keySuffix(key)}`;
  const values = new Memo();
  const nestedByType = new Map<string, NestedBlocks>();

  function nestedBlocks(blockType: string): NestedBlocks {
    let nested = nestedByType.get(blockType);
    if (!nested) {
      nestedByType.set(blockType, IN_CYCLE);
      nestedByType.set(blockType, (nested = evaluateBlocks(declaration.blocks(blockType), scope)));
    }
    return nested;
  }

  const resource: ResourceInstance = {
    ...placement,
    mode,
    type,
    name,
    address,
    argument(argumentName) {
      const found = declaration.attribute(argumentName);
      if (!found) return undefined;
      const { file, attribute } = found;
      const site = originOf(file, attribute.value);
      const value = values.get(`${address}.${argumentName}`, site, () =>
        evaluate(attribute.value, file, scope),
      );
      return { value, site, attribute };
    },
    nested: (blockType) => nestedBlocks(blockType).blocks,
    hasUnknownBlocks: (blockType) => nestedBlocks(blockType).hasUnknown,
    read: (path) => readResource(resource, path, values),
  };
  return resource;
}
