import type { MapNode, ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { nodeAt } from "../../helm/values/tree.js";

export interface Blame {
  readonly path: ValuesPath;
  readonly node: ValuesNode;
}

/** How Helm and charts name a value: in a template's expression or message, and in either schema validator. */
const MENTIONS = [
  /\.Values\.([\w.]*\w)/g,
  /at '\/([^']+)'/g,
  /^- ([\w.-]+): /gm,
  /\b([a-z]\w*(?:\.\w+)+)\b/g,
];

/** The value that the release sets and that Helm's error names, where there is one. */
export function blame(error: string, values: MapNode): Blame | undefined {
  // The innermost template comes last. A subchart sees its values without its own name.
  const template = [...error.matchAll(/[\w.-]+((?:\/charts\/[\w.-]+)*)\/templates\//g)].at(-1);
  const prefix = template?.[1]?.split("/charts/").slice(1) ?? [];
  for (const [rank, pattern] of MENTIONS.entries()) {
    for (const [mention, written = ""] of [...error.matchAll(pattern)].reverse()) {
      const steps = [...prefix, ...written.split(mention.startsWith("at '") ? "/" : ".")];
      const found = follow(values, steps);
      // A value in the way of the path is a cause too, except where the path was only guessed from prose.
      const isInTheWay = found.node.kind !== "map" && rank < MENTIONS.length - 1;
      if (found.path.length === steps.length || isInTheWay) return found;
    }
  }
  return undefined;
}

function follow(values: MapNode, steps: readonly string[]): Blame {
  let found: Blame = { path: [], node: values };
  for (const written of steps) {
    const step = found.node.kind === "list" ? Number(written) : written;
    const node = nodeAt(found.node, [step]);
    if (!node) break;
    found = { path: [...found.path, step], node };
  }
  return found;
}
