import { isMetadataMap } from "../../knowledge/dotted-keys.js";
import type { ValuesPath } from "./node.js";

/** Each is a phrase for messages. */
export type StringPlace =
  "an annotation" | "a label" | "an environment value" | "a toleration's value" | "a selector's value";

/** What Kubernetes takes only as a string, going by the names that charts give such values. */
export function stringPlaceOf(path: ValuesPath): StringPlace | undefined {
  const [grandparent, parent, key] = [path.at(-3), path.at(-2), path.at(-1)];
  if (typeof key === "number") {
    return parent === "values" && path.at(-4) === "matchExpressions" ? "a selector's value" : undefined;
  }
  if (typeof parent === "number") {
    if (key !== "value") return undefined;
    if (/^tolerations$|[a-z]Tolerations$/.test(String(grandparent))) return "a toleration's value";
    return isEnvironmentName(grandparent) ? "an environment value" : undefined;
  }
  if (!key || !parent || !isMetadataMap(parent) || /^(enabled|create)$/.test(key)) return undefined;
  return /annotations/i.test(parent) ? "an annotation" : "a label";
}

/** Charts copy tolerations and affinities whole, and so never change the type of a value in them. */
export function isCopiedWhole(place: StringPlace): boolean {
  return place === "a toleration's value" || place === "a selector's value";
}

export function isEnvironmentName(step: string | number | undefined): boolean {
  return typeof step === "string" && /^env(s|Vars|ironment)?$|[a-z]Env(s|Vars|ironment)?$/.test(step);
}
