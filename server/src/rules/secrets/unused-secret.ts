import type { Leaf } from "../../helm/leaves.js";
import type { Release } from "../../helm/release.js";
import type { ValuesNode } from "../../helm/values/node.js";
import { nodeAt } from "../../helm/values/tree.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { isInTheOpen } from "./masking.js";

/** Whether the chart has no use for a document's secret: it is replaced, switched off, or taken from a Secret. */
export function isUnused(release: Release, leaf: Leaf): boolean {
  const path = leaf.inDocument?.path;
  if (!path) return false;
  if (!isInTheOpen(release, leaf)) return true;
  const sections = path.map((_, depth) => nodeAt(release.values, path.slice(0, depth)));
  const section = sections.at(-1);
  // As in `adminPassword` and `admin.existingSecret`.
  const owner = /^[a-z]+/.exec(String(path.at(-1)))?.[0] ?? "";
  return sections.some(isSwitchedOff) || [section, section && nodeAt(section, [owner])].some(namesSecret);
}

function isSwitchedOff(section: ValuesNode | undefined): boolean {
  const enabled = section && nodeAt(section, ["enabled"]);
  return enabled?.kind === "scalar" && enabled.value === false && !hasMark(enabled, Mark.assumed);
}

function namesSecret(section: ValuesNode | undefined): boolean {
  if (section?.kind !== "map") return false;
  return [...section.members].some(
    ([key, { node }]) =>
      /^existing\w*Secret(Name)?$/.test(key) &&
      (node.kind === "unknown" || (node.kind === "scalar" && !!node.value)),
  );
}
