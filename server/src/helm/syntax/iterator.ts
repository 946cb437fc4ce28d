import type { Block, Body, Expression, Identifier } from "../../hcl/ast.js";
import { unusedName } from "../../hcl/edit/quote.js";
import { allAttributes, descendants, findAttribute, keyName, literalString } from "../../hcl/query.js";
import { boundNames, freeUses } from "../../terraform/evaluate/free-names.js";
import { nestedType } from "../../terraform/modules/declaration.js";

/** One use of a `dynamic` block's iterator. Without a field it is the whole `{ key, value }` object. */
export interface IteratorUse {
  readonly node: Expression;
  readonly field: "key" | "value" | undefined;
  /** Whether an attribute or an index follows. */
  readonly isTraversed: boolean;
}

export function iteratorName(dynamic: Block): string {
  const given = findAttribute(dynamic.body, "iterator");
  return (given && keyName(given.value)) ?? nestedType(dynamic);
}

export function iteratorUses(dynamic: Block, content: Body): IteratorUse[] {
  const name = iteratorName(dynamic);
  return expressionsSeeing(name, content).flatMap((root) => {
    const steps = new Map<Expression, Expression>();
    for (const node of descendants(root)) {
      if (node.kind === "get-attribute" || node.kind === "index") steps.set(node.target, node);
    }
    return freeUses(root)
      .filter((use) => use.name === name)
      .map((use) => readUse(use, steps));
  });
}

/** Names for a `for` expression that nothing in the content, or in a loop around it, has. */
export function loopNames(
  dynamic: Block,
  content: Body,
  uses: readonly IteratorUse[],
  outer: readonly string[],
): { key: string; value: string } {
  const iterator = iteratorName(dynamic);
  const taken = new Set([
    ...outer,
    ...allAttributes(content).flatMap(({ value }) => [
      ...boundNames(value),
      ...freeUses(value).flatMap(({ name }) => (name === iterator ? [] : name)),
    ]),
  ]);
  const values = uses.filter(({ field }) => field !== "key");
  const isOwnName = iterator !== nestedType(dynamic) && iterator !== "each";
  const objectName = isOwnName ? iterator : "entry";
  const base = values.length === 0 ? "_" : values.some((use) => use.isTraversed) ? objectName : "value";
  const value = unusedName(base, (name) => taken.has(name));
  return { key: unusedName("key", (name) => taken.has(name) || name === value), value };
}

function readUse(use: Identifier, steps: ReadonlyMap<Expression, Expression>): IteratorUse {
  const step = steps.get(use);
  const field =
    step?.kind === "get-attribute" ? step.name.text : step?.kind === "index" && literalString(step.key);
  return step && (field === "key" || field === "value")
    ? { node: step, field, isTraversed: steps.has(step) }
    : { node: use, field: undefined, isTraversed: false };
}

/** A nested `dynamic` block with the same iterator hides the outer one from its content. */
function expressionsSeeing(name: string, body: Body): Expression[] {
  return [
    ...body.attributes.map(({ value }) => value),
    ...body.blocks.flatMap((block) => {
      if (block.type.text !== "dynamic") return expressionsSeeing(name, block.body);
      const forEach = findAttribute(block.body, "for_each")?.value;
      const contents = iteratorName(block) === name ? [] : block.body.blocks;
      return [
        ...(forEach ? [forEach] : []),
        ...contents.flatMap((inner) => expressionsSeeing(name, inner.body)),
      ];
    }),
  ];
}
