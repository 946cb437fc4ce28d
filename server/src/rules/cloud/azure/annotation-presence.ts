import type { Release } from "../../../helm/release.js";
import type { ValuesNode, ValuesPath } from "../../../helm/values/node.js";
import { nodeAt, walk } from "../../../helm/values/tree.js";
import { RESOURCE_GROUP_ANNOTATION, SERVICE_PATHS } from "../../../knowledge/azure.js";
import { Mark } from "../../../terraform/values/marks.js";
import { chartWrites, isSurelyAbsent } from "../absence.js";
import type { StaticService } from "../static-service.js";

/** It matches the key however it is escaped, quoted or split, since those faults have findings of their own. */
const MENTION = /load-?balancer-resource-?group/i;
const NOT_OF_A_SERVICE =
  /(^|\.)(podAnnotations|labels|(ingress|serviceAccount|pod|deployment)\.annotations)$|^controller\.annotations$/;

/** Whether the code proves that a Service has no resource group annotation, and makes no attempt at one. */
export function lacksGroupAnnotation(
  release: Release,
  service: StaticService,
  others: readonly StaticService[],
): boolean {
  const path = [...service.annotationsPath, RESOURCE_GROUP_ANNOTATION];
  const written = nodeAt(release.values, path);
  if (written) return isBlank(written);
  const ignored = [...others.map(({ annotationsPath }) => annotationsPath), ...strayKeys(release, service)];
  return isSurelyAbsent(release, path, MENTION, ignored) && !mayComeFromChart(release);
}

/** Well-formed attempts at the annotation that cannot work: misspelt, or given to something else than a Service. */
export function strayKeys(release: Release, { annotationsPath }: StaticService): ValuesPath[] {
  const own = annotationsPath.join(".");
  return Array.from(walk(release.values), ({ path }) => path).filter((path) => {
    const [parent, key] = [path.slice(0, -1).join("."), String(path.at(-1))];
    if (!MENTION.test(key) || !/^[\w./-]+$/.test(key)) return false;
    if (parent === own) return key !== RESOURCE_GROUP_ANNOTATION;
    return (
      NOT_OF_A_SERVICE.test(parent) || (key === RESOURCE_GROUP_ANNOTATION && isKnownToIgnore(release, parent))
    );
  });
}

/** By the table of well-known charts. With the chart at hand, a key that it does not read has its own finding. */
function isKnownToIgnore({ chart }: Release, parent: string): boolean {
  const services = chart.source?.kind === "local" ? undefined : SERVICE_PATHS.get(chart.name ?? "");
  if (!services || chart.load()?.status === "ready" || /common|external/i.test(parent)) return false;
  return !parent.endsWith(".annotations") || !services.test(parent.replace(/\.annotations$/, ""));
}

/** The controller treats a blank annotation as absent. */
function isBlank(node: ValuesNode): boolean {
  return node.kind === "scalar" && node.marks === Mark.none && String(node.value ?? "").trim() === "";
}

/** A chart of the user's own can write the annotation itself, from a value with any name. */
function mayComeFromChart(release: Release): boolean {
  const isLocal = (release.chart.source?.kind ?? "local") === "local";
  return (
    chartWrites(release, /^[^#\n]*azure-load-balancer-resource-group/m) ??
    (isLocal &&
      Array.from(walk(release.values)).some(({ path }) => /resource_?group/i.test(String(path.at(-1)))))
  );
}
