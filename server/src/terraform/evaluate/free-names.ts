import type { Expression, Identifier, Loop, TemplatePart } from "../../hcl/ast.js";
import { childrenOf } from "../../hcl/query.js";

type Node = Expression | TemplatePart;

/** The first use of each name that an expression takes from its scope. */
export function freeNames(root: Expression): Identifier[] {
  const found = new Map<string, Identifier>();
  for (const use of freeUses(root)) if (!found.has(use.name)) found.set(use.name, use);
  return [...found.values()];
}

/** Every use of a name that no loop inside the expression binds. */
export function freeUses(root: Expression): Identifier[] {
  return [...walk(root)].flatMap(({ node, bound }) =>
    node.kind === "identifier" && !bound.includes(node.name) ? [node] : [],
  );
}

/** The names that loops inside the expression bind. */
export function boundNames(root: Expression): string[] {
  return [...new Set([...walk(root)].flatMap(({ bound }) => bound))];
}

function* walk(root: Expression): Generator<{ node: Node; bound: readonly string[] }> {
  const pending: { node: Node; bound: readonly string[] }[] = [{ node: root, bound: [] }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, bound } = next;
    yield next;
    const loop = node.kind === "for" || node.kind === "template-for" ? node : undefined;
    const inner = loop ? [...bound, ...namesBoundBy(loop)] : bound;
    for (const child of nodesIn(node).toReversed()) {
      pending.push({ node: child, bound: child === loop?.collection ? bound : inner });
    }
  }
}

function namesBoundBy({ keyName, valueName }: Loop): string[] {
  return keyName ? [keyName.text, valueName.text] : [valueName.text];
}

function nodesIn(node: Node): readonly Node[] {
  switch (node.kind) {
    case "text":
      return [];
    case "template":
      return node.parts;
    case "interpolation":
      return [node.expression];
    case "template-if":
      return [node.condition, ...node.whenTrue, ...node.whenFalse];
    case "template-for":
      return [node.collection, ...node.body];
    default:
      return childrenOf(node);
  }
}
