import type { Attribute, Block, Expression, ObjectExpression, Tuple } from "../../../hcl/ast.js";
import { findAttribute, findBlocks, findItem } from "../../../hcl/query.js";

/** In the order in which they apply. The other kinds hold secrets, and apply after these. */
export const MOVABLE_KINDS = ["set", "set_list"] as const;

/** Code in a release's block that gives entries, as it is written. */
export interface WrittenEntry {
  readonly kind: (typeof MOVABLE_KINDS)[number];
  readonly node: Block | Expression;
  /** Undefined when the code does not show it. */
  readonly name: Expression | undefined;
  /** Whether it gives exactly one entry, whatever the inputs. A loop or a branch does not. */
  readonly isSingle: boolean;
  readonly list?: { readonly tuple: Tuple; readonly attribute: Attribute };
}

/** By kind, and then in source order. */
export function writtenEntries({ body }: Block): WrittenEntry[] {
  return MOVABLE_KINDS.flatMap((kind) => {
    const attribute = findAttribute(body, kind);
    const blocks = body.blocks.flatMap((node): WrittenEntry[] => {
      const isSingle = node.type.text === kind;
      if (!isSingle && (node.type.text !== "dynamic" || node.labels[0]?.text !== kind)) return [];
      const content = isSingle ? node : findBlocks(node.body, "content")[0];
      return [{ kind, node, isSingle, name: content && findAttribute(content.body, "name")?.value }];
    });
    return attribute ? [...blocks, ...entriesOfList(kind, attribute, attribute.value)] : blocks;
  });
}

function entriesOfList(kind: WrittenEntry["kind"], attribute: Attribute, node: Expression): WrittenEntry[] {
  const inner = (part: Expression) => entriesOfList(kind, attribute, part);
  if (node.kind === "parenthesized") return inner(node.inner);
  if (node.kind === "call" && node.name.text === "concat" && !node.expandsLast) {
    return node.arguments.flatMap(inner);
  }
  if (node.kind === "conditional") {
    return [node.whenTrue, node.whenFalse].flatMap(inner).map((entry) => ({ ...entry, isSingle: false }));
  }
  if (node.kind !== "tuple") {
    const name = node.kind === "for" && node.value.kind === "object" ? nameOf(node.value) : undefined;
    return [{ kind, node, name, isSingle: false }];
  }
  return node.items.map((item) =>
    item.kind === "object"
      ? { kind, node: item, name: nameOf(item), isSingle: true, list: { tuple: node, attribute } }
      : { kind, node: item, name: undefined, isSingle: false },
  );
}

function nameOf(object: ObjectExpression): Expression | undefined {
  return findItem(object, "name")?.value;
}
