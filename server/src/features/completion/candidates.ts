import { ANY_MEMBER, readsOf } from "../../charts/analysis/reads.js";
import type { Chart } from "../../charts/chart.js";
import { defaultsOf } from "../../charts/defaults.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { startsWithPath } from "../../helm/values/tree.js";
import { type Annotation, ANNOTATIONS, findAnnotation } from "../../knowledge/annotations.js";
import { isMetadataMap } from "../../knowledge/dotted-keys.js";
import { describeAnnotation } from "../hover/annotation.js";
import { keyFacts } from "./key-facts.js";

/** A key that can stand in a map, before it is escaped for any place. */
export interface KeyCandidate {
  readonly name: string;
  readonly kind: "map" | "key" | "annotation";
  readonly detail: string;
  readonly markdown: string;
  readonly isDeprecated?: boolean | undefined;
}

export type ValueCandidate = string | number | boolean;

/** In the order of the chart's `values.yaml`, then those that only its schema or templates name. */
export function chartKeys(chart: Chart, parent: ValuesPath): KeyCandidate[] {
  const defaults = defaultsOf(chart);
  const reads = readsOf(chart);
  const names = new Set([
    ...(defaults.at(parent)?.keys.keys() ?? []),
    ...defaults.describe(parent).properties,
    ...reads.keysAt(parent),
  ]);
  for (const { path } of reads.removed) {
    if (path.length === parent.length + 1 && startsWithPath(path, parent)) names.delete(path.at(-1) ?? "");
  }
  return [...names]
    .filter((name) => name !== "" && name !== ANY_MEMBER)
    .map((name) => {
      const { holds, summary, markdown } = keyFacts(chart, [...parent, name]);
      return { name, kind: holds === "collection" ? "map" : "key", detail: summary, markdown };
    });
}

/** The first that the end of a path matches tells what kind of object the map goes on. */
const OBJECT_KINDS: readonly (readonly [RegExp, string])[] = [
  [/nodeSelector$/, "Node"],
  [/pod(Annotations|Labels)$/i, "Pod"],
  [/service_?account\w*\.?\w*$/i, "ServiceAccount"],
  [/ingressClass\w*\.?\w*$/i, "IngressClass"],
  [/ingress(\.\w+|Annotations|Labels)$/i, "Ingress"],
  [/(service|svc)(\.(internal|external))?(\.\w+|Annotations|Labels)$/i, "Service"],
];

/** The well-known annotations or labels that suit a map. */
export function annotationKeys(parent: ValuesPath): KeyCandidate[] {
  const map = parent.at(-1);
  if (typeof map !== "string" || !isMetadataMap(map)) return [];
  const [, kind] = OBJECT_KINDS.find(([pattern]) => pattern.test(parent.join("."))) ?? [];
  const suits = ({ on, summary }: Annotation) =>
    summary.startsWith("Label") !== /annotations/i.test(map) &&
    (!kind || on.includes(kind) || on.includes("*"));
  return ANNOTATIONS.filter(suits).map((annotation) => ({
    name: annotation.key,
    kind: "annotation",
    detail: annotation.owner,
    markdown: describeAnnotation(annotation),
    isDeprecated: !!annotation.deprecated,
  }));
}

/** The values that a key is known to take, its default first. */
export function valuesFor(chart: Chart | undefined, path: ValuesPath): ValueCandidate[] {
  const annotation = findAnnotation(String(path.at(-1)));
  if (annotation) return [...(annotation.allowed ?? (annotation.value === "bool" ? ["true", "false"] : []))];
  if (!chart) return [];
  const defaults = defaultsOf(chart);
  const { allowed, types } = defaults.describe(path);
  const value = defaults.at(path)?.value;
  const reading = readsOf(chart).lookup(path);
  const uses = reading.status === "read" ? reading.uses : [];
  const isBoolean =
    typeof value === "boolean" || types.includes("boolean") || uses.some(({ kind }) => kind === "switch");
  const compared = uses.flatMap((use) => (use.kind === "compared" ? use.literals : []));
  const known = isBoolean && allowed.length === 0 ? [true, false] : allowed.length > 0 ? allowed : compared;
  const own = known.length > 0 && typeof value !== "object" && value !== undefined ? [value] : [];
  return [...new Set([...own, ...known])].filter((each) => each !== "");
}
