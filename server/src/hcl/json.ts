import type { Node } from "jsonc-parser";
import type { SourceFile } from "../text/source.js";
import type { Attribute, Block, Body, HclFile, Name, ParseError } from "./ast.js";
import { propertiesOf, rangeOf, readDocument, type JsonContext } from "./json/document.js";
import { toExpression, type Strings } from "./json/expression.js";
import { topLevelLabelCounts } from "./top-level-blocks.js";

/** Reads `.tf.json` (`module`) or `.tfvars.json` (`variables`) into the tree of the native syntax. */
export function parseHclJson(source: SourceFile, kind: "module" | "variables"): HclFile {
  const errors: ParseError[] = [];
  const context = { text: source.text, errors };
  const root = readDocument(context);
  const objects = root ? objectsIn(context, root) : [];
  const items = toItems(context, objects, kind === "module" ? moduleShape : variablesShape);
  return { source, body: { start: 0, end: source.text.length, ...items }, comments: [], errors };
}

/** JSON does not tell blocks from attributes, or templates from plain text. Terraform's schema does. */
interface Shape {
  readonly strings: Strings;
  /** The attributes whose strings are read otherwise. */
  readonly exceptions?: ReadonlyMap<string, Strings>;
  /** Block types and their numbers of labels. */
  readonly blocks?: ReadonlyMap<string, number>;
}

const references = (...names: string[]) =>
  new Map<string, Strings>(names.map((name) => [name, "expression"]));
const labelCounts = (counts: Record<string, number>) => new Map(Object.entries(counts));

const moduleShape: Shape = { strings: "template", blocks: topLevelLabelCounts };
const variablesShape: Shape = { strings: "plain" };
const resourceShape: Shape = {
  strings: "template",
  exceptions: references("depends_on", "provider"),
  blocks: labelCounts({ dynamic: 1, lifecycle: 0, metadata: 0 }),
};
const withDynamicBlocks: Shape = { strings: "template", blocks: labelCounts({ dynamic: 1 }) };
const blockShapes = new Map<string, Shape>([
  ["resource", resourceShape],
  ["data", resourceShape],
  ["ephemeral", resourceShape],
  ["provider", withDynamicBlocks],
  ["content", withDynamicBlocks],
  ["metadata", withDynamicBlocks],
  [
    "dynamic",
    { strings: "template", exceptions: references("iterator"), blocks: labelCounts({ content: 0 }) },
  ],
  ["lifecycle", { strings: "template", exceptions: references("ignore_changes", "replace_triggered_by") }],
  ["module", { strings: "template", exceptions: references("depends_on", "providers") }],
  ["output", { strings: "template", exceptions: references("depends_on") }],
  ["variable", { strings: "plain", exceptions: references("type") }],
  ["terraform", { strings: "plain", blocks: labelCounts({ required_providers: 0, backend: 1, cloud: 0 }) }],
  ["required_providers", { strings: "plain" }],
  ["backend", { strings: "plain" }],
  ["cloud", { strings: "plain" }],
  ["moved", { strings: "expression" }],
  ["removed", { strings: "template", exceptions: references("from") }],
  ["import", { strings: "template", exceptions: references("to", "provider") }],
]);

function toItems(context: JsonContext, objects: Node[], shape: Shape): Pick<Body, "attributes" | "blocks"> {
  const attributes = new Map<string, Attribute>();
  const blocks: Block[][] = [];
  for (const { name, value: node } of objects.flatMap(propertiesOf)) {
    const labelCount = shape.blocks?.get(name.text);
    if (name.text === "//") continue;
    if (labelCount !== undefined) {
      blocks.push(node ? toBlocks(context, name, [], labelCount, node) : []);
    } else if (attributes.has(name.text)) {
      const message = `"${name.text}" is already set above. Remove one of the two.`;
      context.errors.push({ start: name.start, end: name.end, code: "duplicate-attribute", message });
    } else {
      const value = toExpression(context, node, name.end, shape.exceptions?.get(name.text) ?? shape.strings);
      attributes.set(name.text, { kind: "attribute", start: name.start, end: value.end, name, value });
    }
  }
  return { attributes: [...attributes.values()], blocks: blocks.flat() };
}

/** Each label is one level of objects, and any level may be a list of them. */
function toBlocks(context: JsonContext, type: Name, labels: Name[], labelCount: number, node: Node): Block[] {
  const objects = objectsIn(context, node);
  if (labels.length < labelCount) {
    return objects
      .flatMap(propertiesOf)
      .flatMap(({ name, value }) =>
        value ? toBlocks(context, type, [...labels, name], labelCount, value) : [],
      );
  }
  return objects.map((object) => {
    const range = rangeOf(object);
    const items = toItems(context, [object], blockShapes.get(type.text) ?? { strings: "template" });
    // Blocks in one list share their name, so only a lone block's range can include it.
    const { start } = object === node ? (labels.at(-1) ?? type) : range;
    const closed = context.text[range.end - 1] === "}";
    return { kind: "block", start, end: range.end, type, labels, body: { ...range, ...items }, closed };
  });
}

function objectsIn(context: JsonContext, node: Node): Node[] {
  const candidates = node.type === "array" ? (node.children ?? []) : [node];
  const other = candidates.find(({ type }) => type !== "object" && type !== "null");
  if (other) context.errors.push({ ...rangeOf(other), code: "syntax", message: "Expected a JSON object." });
  return candidates.filter(({ type }) => type === "object");
}
