import { hasMark, Mark, MASK } from "../../terraform/values/marks.js";
import type { MapNode, ValuesInput, ValuesMember, ValuesNode, ValuesPath } from "./node.js";
import { nodeAt } from "./tree.js";

/** The same tree with its sensitive scalars masked. Unknown values stay unknown, and `overrode` is left as it is. */
export function maskSecrets(map: MapNode): MapNode {
  const members = new Map<string, ValuesMember>();
  let maskedKeys = 0;
  for (const [name, member] of map.members) {
    const shown = isPartOfSecret(member) ? `(sensitive key ${++maskedKeys})` : name;
    members.set(shown, { key: member.key, node: maskNode(member.node) });
  }
  return { ...map, members };
}

function maskNode(node: ValuesNode): ValuesNode {
  if (node.kind === "map") return maskSecrets(node);
  if (node.kind === "list") return { ...node, items: node.items.map(maskNode) };
  return node.kind === "scalar" && hasMark(node, Mark.sensitive) ? { ...node, value: MASK } : node;
}

/** Whether the path, as an entry or document gives it, would show a secret. */
export function hasSecretKey(input: ValuesInput, path: ValuesPath): boolean {
  if (input.form === "entry") return hasMark(input.name, Mark.sensitive);
  return path.some((step, depth) => {
    const parent = input.root && nodeAt(input.root, path.slice(0, depth));
    const member = parent?.kind === "map" ? parent.members.get(String(step)) : undefined;
    return !!member && isPartOfSecret(member);
  });
}

/** A comma or a line break in a secret can turn the rest of it into keys. */
function isPartOfSecret({ key, node: { input } }: ValuesMember): boolean {
  if (!key.runs.some((run) => run.text && hasMark(run, Mark.sensitive))) return false;
  // A name, or a document that is sensitive as a whole, is meant to give keys.
  return input.form === "entry"
    ? !input.name.chars.includes(key.chars)
    : !hasMark(input.value, Mark.sensitive);
}
