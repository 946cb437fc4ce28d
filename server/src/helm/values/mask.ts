import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { MapNode, ValuesMember, ValuesNode } from "./node.js";
import { MASK } from "./print.js";

/** The same tree with nothing sensitive in it. Unknown values stay unknown. */
export function maskSecrets(map: MapNode): MapNode {
  const members = new Map<string, ValuesMember>();
  for (const [name, { key, node }] of map.members) members.set(name, { key, node: maskNode(node) });
  return { ...map, members };
}

function maskNode(node: ValuesNode): ValuesNode {
  if (node.kind === "map") return maskSecrets(node);
  if (node.kind === "list") return { ...node, items: node.items.map(maskNode) };
  return node.kind === "scalar" && hasMark(node, Mark.sensitive) ? { ...node, value: MASK } : node;
}
