import type { Release } from "../../../helm/release.js";
import { NETWORK_ROLE, RESOURCE_GROUP_ANNOTATION, ROLE_WITHOUT_JOIN } from "../../../knowledge/azure.js";
import { dependsOn, type ResourceInstance } from "../../../terraform/modules/resource.js";
import { toText } from "../../../terraform/values/convert.js";
import type { Value } from "../../../terraform/values/value.js";
import type { Problem } from "../../rule.js";
import { quoted } from "../../wording.js";
import { clusterOf } from "../cluster.js";
import { isPlaceholder, isSameName, settledString } from "../same-name.js";
import { placeOfSetting, settingIn, settingsNamed, valueOf } from "../setting.js";
import { isLoadBalancer, selectorOf } from "../static-service.js";
import { attributeOf, resourcesAround } from "../trace.js";
import { addressFrom } from "../wording.js";
import {
  assignmentsAround,
  groupOfScope,
  mayGrantUnseen,
  roleOf,
  scopeOf,
  type Scope,
} from "./assignment.js";
import { CLUSTER, principalOf, type Principal } from "./identity.js";
import { mayBeInternal, publicIpUses } from "./public-ip.js";
import { placeOfGroup } from "./resource-group.js";

/** A group other than the node resource group in which a release makes the cluster use an IP. */
interface Need {
  readonly release: Release;
  readonly cluster: ResourceInstance | undefined;
  readonly group: Value;
  readonly ip: ResourceInstance | undefined;
  readonly place: Pick<Problem, "at" | "via">;
}

export interface GroupAccess extends Need {
  /** The assignments that give the cluster enough, or may. */
  readonly grants: readonly Grant[];
  /** Where there is none: an assignment that is meant to be one, and the argument that spoils it. */
  readonly attempt: (Grant & { readonly fault: Fault }) | undefined;
}

type Fault = "principal" | "scope" | "role";

export interface Grant {
  readonly assignment: ResourceInstance;
  readonly principal: Principal;
  readonly scope: Scope;
  readonly role: string | undefined;
}

const accessByRelease = new WeakMap<Release, readonly GroupAccess[]>();

/** What the whole configuration grants the cluster on each group that a release needs. */
export function groupAccessOf(release: Release): readonly GroupAccess[] {
  const access = accessByRelease.get(release) ?? needsOf(release).map(accessFor);
  accessByRelease.set(release, access);
  return access;
}

/** The group in the user's words. Each caller can have a name of its own, which would repeat a finding. */
export function groupName({ release, group, ip }: Need): string {
  const known = release.resource.instance.caller ? undefined : settledString(group);
  if (known) return `the resource group ${quoted(known)}`;
  return ip ? `the resource group of ${addressFrom(release, ip)}` : "the annotation's resource group";
}

/** A cluster in a network of the user's own has a second reason for a network role. */
export function hasOwnNetwork(cluster: ResourceInstance | undefined): boolean {
  return (
    cluster?.mode !== "resource" ||
    ["default_node_pool", "agent_pool_profile"].some((pool) => cluster.read([pool, 0, "vnet_subnet_id"]))
  );
}

function needsOf(release: Release): Need[] {
  const { instance } = release.resource;
  const uses = publicIpUses(release).map(({ service, ip }) => {
    const annotation = settingIn(release, service.annotationsPath, RESOURCE_GROUP_ANNOTATION);
    return {
      ip,
      annotation,
      setting: annotation ?? selectorOf(service),
      group: ip.argument("resource_group_name")?.value,
    };
  });
  const annotated = settingsNamed(release, RESOURCE_GROUP_ANNOTATION)
    .filter((setting) => !uses.some(({ annotation }) => annotation === setting))
    .filter(({ path }) => isLoadBalancer(release.values, path.slice(0, -2)))
    .filter(
      ({ path }) => !mayBeInternal(release, { path: path.slice(0, -2), annotationsPath: path.slice(0, -1) }),
    )
    .map((setting) => ({ ip: undefined, annotation: setting, setting, group: valueOf(setting.node) }));
  if (uses.length + annotated.length === 0 || mayGrantUnseen(instance, "group")) return [];

  const cluster = clusterOf(release, CLUSTER);
  const needs: Need[] = [];
  for (const { ip, annotation, setting, group } of [...uses, ...annotated]) {
    if (!group) continue;
    const place = placeOfGroup(group, instance);
    const isNamed = annotation && !isPlaceholder(group) && toText(group)?.chars.trim();
    const isNeeded = place === "elsewhere" || (place === "unknown" && isNamed && (cluster ?? ip));
    const isId = attributeOf(group)?.path.join() === "id";
    if (!isNeeded || isId || needs.some((need) => isSameName(need.group, group))) continue;
    needs.push({ release, cluster, group, ip, place: placeOfSetting(release, setting) });
  }
  return needs;
}

function accessFor(need: Need): GroupAccess {
  const all = assignmentsAround(need.release).map((assignment): Grant => ({
    assignment,
    principal: principalOf(assignment.argument("principal_id")?.value, need.cluster),
    scope: scopeOf(assignment, need.group, need.ip),
    role: roleOf(assignment),
  }));
  const grants = all.filter(
    ({ principal, scope, role }) =>
      (principal === "cluster" || principal === "unknown") &&
      scope !== "beside" &&
      scope !== "unrelated" &&
      !ROLE_WITHOUT_JOIN.test(role ?? ""),
  );
  const [attempt] = (grants.length > 0 ? [] : all).flatMap((grant) => {
    const fault = faultOf(grant, need);
    return fault ? { ...grant, fault } : [];
  });
  return { ...need, grants, attempt };
}

/** Only an assignment that is wrong in one way, and has no other visible purpose, counts as an attempt. */
function faultOf({ assignment, principal, scope, role }: Grant, need: Need): Fault | undefined {
  const { resource } = need.release;
  if (assignment.presence === "off" && resource.presence !== "off") return undefined;
  if (ROLE_WITHOUT_JOIN.test(role ?? "")) {
    return principal === "cluster" && scope === "exact" && /^Reader$/i.test(role ?? "") ? "role" : undefined;
  }
  if (role?.toLowerCase() !== NETWORK_ROLE.toLowerCase() && !dependsOn(resource, assignment))
    return undefined;
  if (principal === "cluster")
    return scope === "beside" && !servesOthers(assignment, need) ? "scope" : undefined;
  const isMisdirected = principal === "kubelet" || principal === "wrong-id" || principal === "empty";
  return isMisdirected && (scope === "exact" || scope === "subscription") ? "principal" : undefined;
}

function servesOthers(assignment: ResourceInstance, { cluster }: Need): boolean {
  const scope = assignment.argument("scope")?.value;
  const group = scope && groupOfScope(scope);
  const holdsIp = (ip: ResourceInstance) => {
    const own = ip.argument("resource_group_name")?.value;
    return !!own && !!group && isSameName(own, group);
  };
  const ips = ["azurerm_public_ip", "azurerm_public_ip_prefix"].flatMap((type) =>
    resourcesAround(assignment.instance, type),
  );
  return (!!group && hasOwnNetwork(cluster)) || ips.some(holdsIp);
}
