import { allAttributes, descendants } from "../../../hcl/query.js";
import type { Release } from "../../../helm/release.js";
import { declaredName, repetitionOf } from "../../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { textOf } from "../../../text/source.js";
import { isSameName } from "../same-name.js";
import { evaluateText, newInput, newOutput, plain, spell, type Spelling } from "../spelling.js";
import { groupsIn } from "./resource-group.js";

export const GROUP_VARIABLE = {
  name: "public_ip_resource_group",
  description: "The resource group that holds the load balancer's public IP.",
};

/** How a release can refer to the resource group of a public IP. Undefined where its module has no way to. */
export function groupExpressionOf(
  release: Release,
  ip: ResourceInstance,
  isCertain: boolean,
): Spelling | undefined {
  const { instance } = release.resource;
  const spelled = spellingsOf(release, ip).map((text) => `${text}.resource_group_name`);
  const group = ip.argument("resource_group_name")?.value;
  const givesGroup = (text: string) =>
    !!group && isSameName(evaluateText(text, release.resource.scope), group);
  if (ip.instance === instance) {
    const perInstance = spelled.find((text) => /\b(each|count)\./.test(text));
    const expression = (isCertain ? perInstance : undefined) ?? directReference(release, ip, isCertain);
    return expression === undefined ? undefined : { expression, edits: [] };
  }

  const call = instance.children().find((child) => isInside(ip.instance, child));
  const outputs = (call?.module.declarations("output") ?? []).map(declaredName);
  const calls = call ? callSpellingsOf(release, call) : [];
  const candidates = [
    ...spelled,
    ...calls.flatMap((address) => outputs.map((output) => `${address}.${output}`)),
    ...groupsIn(instance).map(({ address }) => `${address}.name`),
    ...instance.module.declarations("variable").flatMap((variable) => {
      const text = `var.${declaredName(variable)}`;
      const value = evaluateText(text, instance.scope);
      const members = value.kind === "map" ? [...value.members.keys()] : [];
      return [text, ...members.filter((key) => /^[a-z_][\w-]*$/i.test(key)).map((key) => `${text}.${key}`)];
    }),
  ];
  const expression = candidates.find((text) => /group|rg/i.test(text) && givesGroup(text));
  if (expression) return { expression, edits: [] };
  return call === ip.instance && calls[0] ? newOutput(ip, "resource_group_name", calls[0]) : undefined;
}

/** Hands the group down from the nearest caller that can refer to the IP. */
export function groupFromCaller({ resource }: Release, ip: ResourceInstance): Spelling | undefined {
  if (isInside(ip.instance, resource.instance)) return undefined;
  return newInput(resource.instance, resource.declaration, GROUP_VARIABLE, (from) => {
    const own = from === ip.instance ? groupOfSoleIp(ip) : undefined;
    return own ? plain(own) : spell(from, ip, "resource_group_name");
  });
}

function groupOfSoleIp({ declaration, instance, address }: ResourceInstance): string | undefined {
  if (!repetitionOf(declaration)) return `${address}.resource_group_name`;
  if (!declaration.attribute("count") || instance.resourcesOf(declaration).length > 1) return undefined;
  // An IP that `count` can switch off must not be indexed, and a blank annotation counts as none.
  return `join("", ${address.replace(/\[.*/s, "")}[*].resource_group_name)`;
}

function directReference(release: Release, ip: ResourceInstance, isCertain: boolean): string | undefined {
  const sole = groupOfSoleIp(ip);
  if (sole) return sole;
  const { resource } = release;
  const isRepeated = !!repetitionOf(resource.declaration);
  return isCertain && !isRepeated && ip.key !== undefined ? `${ip.address}.resource_group_name` : undefined;
}

/** The expressions in the release's block that stand for the IP as a whole. */
function spellingsOf(release: Release, ip: ResourceInstance): string[] {
  const indexed = `${ip.address.replace(/\[.*/s, "")}[`;
  return traversedIn(release).filter((text) => {
    // An index that is not known yet leaves no reference to follow.
    const isSample = ip.key === undefined && ip.instance === release.resource.instance;
    if (isSample && text.startsWith(indexed) && /^(each|count)\.[\w.]+\]$/.test(text.slice(indexed.length)))
      return true;
    const { reference } = evaluateText(text, release.resource.scope);
    return reference?.target === ip && reference.path.length === 0;
  });
}

function callSpellingsOf(release: Release, { address, caller }: ModuleInstance): string[] {
  if (caller && !caller.declaration.attribute("count") && !caller.declaration.attribute("for_each")) {
    return [`module.${declaredName(caller.declaration)}`];
  }
  return traversedIn(release).filter((text) => {
    const { reference } = evaluateText(text, release.resource.scope);
    return (
      reference?.path.length === 0 &&
      reference.target.mode === "module" &&
      address.endsWith(reference.target.address)
    );
  });
}

function traversedIn({ resource: { declaration } }: Release): string[] {
  return allAttributes(declaration.block.body)
    .flatMap(({ value }) => [...descendants(value)])
    .flatMap((node) => (node.kind === "get-attribute" ? textOf(declaration.file.span(node.target)) : []));
}

function isInside(instance: ModuleInstance | undefined, ancestor: ModuleInstance): boolean {
  return !!instance && (instance === ancestor || isInside(instance.caller?.instance, ancestor));
}
