import { isMetadataMap } from "../../knowledge/dotted-keys.js";
import type { ValuesPath } from "./node.js";

/** What Kubernetes takes only as a string, going by the names that charts give such values. */
export function stringPlaceOf(path: ValuesPath): "annotation" | "label" | "environment value" | undefined {
  const [grandparent, parent, key] = [path.at(-3), path.at(-2), path.at(-1)];
  if (typeof parent === "number") {
    return key === "value" && isEnvironmentName(grandparent) ? "environment value" : undefined;
  }
  if (typeof key !== "string" || !parent || !isMetadataMap(parent) || /^(enabled|create)$/.test(key))
    return undefined;
  return /annotations/i.test(parent) ? "annotation" : "label";
}

export function isEnvironmentName(step: string | number | undefined): boolean {
  return typeof step === "string" && /^env(s|Vars|ironment)?$|[a-z]Env(s|Vars|ironment)?$/.test(step);
}
