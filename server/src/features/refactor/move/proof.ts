import type { Engine } from "../../../engine/engine.js";
import type { Rewrite } from "../../../engine/fixes/plan.js";
import type { Release } from "../../../helm/release.js";
import { readUntil } from "../../../helm/set/name.js";
import type { ValuesNode } from "../../../helm/values/node.js";
import { walk } from "../../../helm/values/tree.js";
import { SourceFile } from "../../../text/source.js";
import { isSmallInteger } from "./shape.js";

/** Evaluates the rewritten text for every caller and instance. The engine is as before when it returns. */
export function keepsValues(
  engine: Engine,
  directories: readonly string[],
  { before, after }: Rewrite,
): boolean {
  if (engine.sources.parse(new SourceFile(before.path, after)).errors.length > 0) return false;
  const describe = () =>
    directories
      .flatMap((directory) => engine.helmModules(directory))
      .flatMap(({ releases }) => releases.map(describeRelease))
      .join("\n");
  const expected = describe();
  return engine.workspace.withTexts(new Map([[before.path, after]]), describe) === expected;
}

function describeRelease({ address, values, error }: Release): string {
  const nodes = Array.from(walk(values), ({ path, node }) => JSON.stringify([path, describeNode(node)]));
  return [address, !error, ...nodes.sort()].join("\n");
}

function describeNode(node: ValuesNode): readonly string[] {
  if (node.kind === "unknown") {
    const { chars } = node.text;
    return [node.kind, node.input.form === "entry" ? readUntil(chars, 0, "").text : chars];
  }
  if (node.kind !== "scalar") return [node.kind];
  const { value } = node;
  return [typeof value === "bigint" && isSmallInteger(value) ? "number" : typeof value, String(value)];
}
