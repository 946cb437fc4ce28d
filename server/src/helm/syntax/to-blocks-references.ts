import { allAttributes, childrenOf, findAttribute } from "../../hcl/query.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { insert } from "../../text/edit.js";
import { mayReadChangedAttribute } from "./changed-attributes.js";
import { type ListReference, scopeIn } from "./references.js";
import { iteratorScope, shapeOf, type ShapeScope } from "./shape.js";

/** Finds `metadata.name` and the like, which take for an object what provider 2 gives as a list of one. */
export function findObjectReferences(instance: ModuleInstance): ListReference[] {
  if (!mayReadChangedAttribute(instance.configuration)) return [];
  const found: ListReference[] = [];
  for (const { source: file, body } of instance.module.files) {
    for (const block of body.blocks) {
      const forEach = findAttribute(block.body, "for_each")?.value;
      const outer: ShapeScope = { instance, bindings: new Map() };
      const top = forEach ? iteratorScope("each", forEach, outer) : outer;
      const pending = allAttributes(block.body).map(({ value }) => ({ node: value, scope: top }));
      for (const { node, scope } of pending) {
        if (node.kind === "get-attribute" && shapeOf(node.target, scope)?.kind === "single") {
          found.push({ at: file.span(node), edits: [insert(file, node.target.end, "[0]")] });
        }
        for (const child of childrenOf(node))
          pending.push({ node: child, scope: scopeIn(node, child, scope) });
      }
    }
  }
  return found;
}
