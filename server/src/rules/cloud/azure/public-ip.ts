import type { Release } from "../../../helm/release.js";
import { nodeAt, walk } from "../../../helm/values/tree.js";
import { INTERNAL_ANNOTATION } from "../../../knowledge/azure.js";
import { isResource, type ResourceInstance } from "../../../terraform/modules/resource.js";
import { knownString } from "../../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../../terraform/values/marks.js";
import { managedTwinOf } from "../cluster.js";
import { isSameName } from "../same-name.js";
import { unquoted, valueOf } from "../setting.js";
import { type StaticService, staticServices } from "../static-service.js";
import { attributeOf, resourcesAround, valuesBehind, withSources } from "../trace.js";

/** What a Service's static address comes from. */
export type AddressSource =
  | {
      readonly kind: "public-ip";
      readonly ip: ResourceInstance;
      /** False where a conditional or a fallback can select something else. */
      readonly isCertain: boolean;
    }
  /** A literal, a variable, a remote module's output or a remote state. */
  | { readonly kind: "untraced" }
  /** A private address, another cloud's, or an attribute that cannot select a public IP. */
  | { readonly kind: "other" };

const PRIVATE_ADDRESS =
  /^(10\.|127\.|192\.168\.|169\.254\.|172\.(1[6-9]|2\d|3[01])\.|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.|f[cd]\w\w:)/i;
const OPAQUE_TYPES = /^(terraform_remote_state|tfe_outputs|external|azurerm_key_vault_secret)$/;

export function addressSourceOf(release: Release, { selector, attribute }: StaticService): AddressSource {
  const written = valuesBehind(selector);
  const sources = withSources(written);
  const references = sources.flatMap(({ reference }) =>
    reference && isResource(reference.target)
      ? [{ resource: reference.target, read: reference.path[0] }]
      : [],
  );
  const ips = references.filter(({ resource }) => resource.type === "azurerm_public_ip");
  // A data source can be named after another IP, and it comes first.
  const [first] = ips.filter(({ read }) => read === attribute || read === undefined);
  if (
    first &&
    (first.read !== undefined || ips.every(({ read }) => read === undefined || read === attribute))
  ) {
    const rivals = attribute === "ip_address" && ips.some(({ resource }) => resource !== first.resource);
    if (rivals) return { kind: "untraced" };
    const isCertain = sources.every(({ alternatives }) => !alternatives?.length);
    return { kind: "public-ip", ip: first.resource, isCertain };
  }

  const literal = selector.kind === "scalar" ? String(selector.value) : undefined;
  const named = resourcesAround(release.resource.instance, "azurerm_public_ip").filter((ip) => {
    const name = attribute === "name" ? ip.argument("name")?.value : undefined;
    const matchesLiteral = literal !== undefined && knownString(name) === literal;
    return name && (matchesLiteral || (selector.from && isSameName(selector.from, name)));
  });
  if (named[0] && named.length === 1) return { kind: "public-ip", ip: named[0], isCertain: true };

  const isOther =
    references.some(({ resource }) => !OPAQUE_TYPES.test(resource.type)) ||
    sources.some((value) => value.kind === "unknown" && value.failure) ||
    (attribute === "ip_address" && PRIVATE_ADDRESS.test(literal ?? ""));
  return { kind: isOther ? "other" : "untraced" };
}

/** The Services that are sure to be public, and to take an IP that the code declares or reads. */
export function publicIpUses(release: Release): { service: StaticService; ip: ResourceInstance }[] {
  return staticServices(release).flatMap((service) => {
    const source = addressSourceOf(release, service);
    if (source.kind !== "public-ip" || mayBeInternal(release, service)) return [];
    // A fallback to no address at all does not change what is wrong with this one.
    const isUsed = source.isCertain || attributeOf(valueOf(service.selector))?.resource === source.ip;
    return isUsed ? { service, ip: source.ip } : [];
  });
}

/** The same, with the resource in place of a data source that looks it up. */
export function declaredIpUses(release: Release): ReturnType<typeof publicIpUses> {
  return publicIpUses(release).map((use) => ({ ...use, ip: managedTwinOf(use.ip) }));
}

/** Also true where that depends on something unknown, or the key is badly escaped. */
export function mayBeInternal(
  release: Release,
  { path, annotationsPath }: Pick<StaticService, "path" | "annotationsPath">,
): boolean {
  const annotations = nodeAt(release.values, annotationsPath);
  const setting = Array.from(annotations ? walk(annotations) : []).find((visit) =>
    unquoted(visit.path.join(".")).endsWith(INTERNAL_ANNOTATION),
  )?.node;
  if (!setting) return path.at(-1) === "internal";
  return setting.kind !== "scalar" || hasMark(setting, Mark.placeholder) || String(setting.value) === "true";
}
