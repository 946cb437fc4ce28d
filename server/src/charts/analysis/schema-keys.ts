import { asFields, asList, type Fields, isFields } from "../../text/json.js";
import type { Chart } from "../chart.js";
import { branchesOf, readSchemaFile } from "../schema-file.js";
import type { Heap } from "./heap.js";
import type { ReadNode } from "./read-node.js";

/** Adds the keys that `values.schema.json` names: the chart's author vouches for them even if no template reads them. */
export function addSchemaKeys(chart: Chart, values: ReadNode, heap: Heap): void {
  const { root = {}, limit } = readSchemaFile(chart);
  if (limit) values.open = true;
  const vouched = new Set<ReadNode>();
  const visiting = new Set<Fields>();

  function visit(schema: unknown, node: ReadNode): void {
    if (!isFields(schema) || visiting.has(schema)) return;
    heap.spend(10);
    visiting.add(schema);
    for (const [name, property] of Object.entries(asFields(schema.properties))) {
      const isNew = !node.children.has(name);
      if (isNew) vouched.add(node.child(name));
      visit(property, node.child(name));
    }
    for (const name of asList(schema.required)) {
      if (typeof name === "string" && !node.children.has(name)) vouched.add(node.child(name));
    }
    // Members get no node of their own, which would make every key of the map count as read.
    const members = [
      schema.items,
      schema.additionalProperties,
      ...Object.values(asFields(schema.patternProperties)),
    ];
    for (const member of members.filter(isFields)) {
      if (node.each) visit(member, node.each);
      else if (vouched.has(node)) node.open = true;
    }
    for (const other of branchesOf(schema, root)) visit(other, node);
    visiting.delete(schema);
  }

  visit(root, values);
  for (const node of vouched) node.open ||= node.children.size === 0;
}
