import type { Release } from "../../helm/release.js";
import type { MapNode, ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { nodeAt, walk } from "../../helm/values/tree.js";
import { ADDRESS_ANNOTATIONS, SERVICE_PATHS, type IpAttribute } from "../../knowledge/azure.js";
import type { Text } from "../../terraform/values/text.js";
import { unquoted, type Setting } from "./setting.js";

/** A Service to which a release gives a static address. */
export interface StaticService {
  /** Of the map that holds its settings. */
  readonly path: ValuesPath;
  readonly annotationsPath: ValuesPath;
  /** The value of the strongest setting that selects the address. */
  readonly selector: ValuesNode;
  readonly selectorKey: Text;
  readonly attribute: IpAttribute;
}

const servicesByRelease = new WeakMap<Release, readonly StaticService[]>();

/** Found by the shape of the values, so that it works for any chart. */
export function staticServices(release: Release): readonly StaticService[] {
  const services = servicesByRelease.get(release) ?? findServices(release);
  servicesByRelease.set(release, services);
  return services;
}

export function selectorOf({ selector, selectorKey }: StaticService): Omit<Setting, "path"> {
  return { node: selector, key: selectorKey };
}

function findServices(release: Release): StaticService[] {
  const { name = "", source } = release.chart;
  const readPaths = source?.kind === "local" ? undefined : SERVICE_PATHS.get(name);
  const services = new Map<string, StaticService>();
  for (const { path, node } of walk(release.values)) {
    if (node.kind !== "map") continue;
    const service = selectedByAnnotation(path, node) ?? selectedByField(release.values, path, node);
    if (!service || !isLoadBalancer(release.values, service.path)) continue;
    if (readPaths?.test(service.path.join(".")) === false) continue;
    const key = JSON.stringify(service.path);
    if (!services.has(key) || service.annotationsPath === path) services.set(key, service);
  }
  return [...services.values()];
}

function selectedByAnnotation(path: ValuesPath, map: MapNode): StaticService | undefined {
  const [owner = "", name = ""] = [path.at(-2), path.at(-1)].map((step) => String(step ?? ""));
  const isOnService = /^(service)?annotations/i.test(name) && !/^(ingress|serviceAccount|pod)$/.test(owner);
  if (!isOnService) return undefined;
  const members = new Map(Array.from(map.members, ([key, member]) => [unquoted(key), member]));
  for (const [annotation, attribute] of ADDRESS_ANNOTATIONS) {
    const member = members.get(annotation);
    if (!member || !selects(member.node)) continue;
    return {
      path: path.slice(0, -1),
      annotationsPath: path,
      selector: member.node,
      selectorKey: member.key,
      attribute,
    };
  }
  return undefined;
}

function selectedByField(root: MapNode, at: ValuesPath, map: MapNode): StaticService | undefined {
  const member = map.members.get("loadBalancerIP");
  if (!member || !selects(member.node)) return undefined;
  const path = at.at(-1) === "spec" ? at.slice(0, -1) : at;
  // Some charts keep a Service's settings beside the workload's, and some take whole manifests.
  const written = [["serviceAnnotations"], ["metadata", "annotations"], ["annotations"]].find((keys) =>
    nodeAt(root, [...path, ...keys.slice(0, 1)]),
  );
  // At the top level nothing else shows that the chart reads the address, or where it takes annotations.
  if (path.length === 0 && !written) return undefined;
  return {
    path,
    annotationsPath: [...path, ...(written ?? ["annotations"])],
    selector: member.node,
    selectorKey: member.key,
    attribute: "ip_address",
  };
}

export function selects(node: ValuesNode): boolean {
  return (
    node.kind === "unknown" || (node.kind === "scalar" && typeof node.value === "string" && !!node.value)
  );
}

export function isLoadBalancer(root: MapNode, path: ValuesPath): boolean {
  const known = (at: ValuesPath) => {
    const node = nodeAt(root, at);
    return node?.kind === "scalar" ? node.value : undefined;
  };
  const type =
    known([...path, "type"]) ?? known([...path, "spec", "type"]) ?? known([...path, "serviceType"]);
  const isOff = path.some((_, index) => known([...path.slice(0, index + 1), "enabled"]) === false);
  return !isOff && !["ClusterIP", "NodePort", "ExternalName"].includes(String(type));
}
