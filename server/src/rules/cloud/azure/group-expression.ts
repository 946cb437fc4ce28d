import { addTopLevelBlock } from "../../../hcl/edit/body.js";
import { isJsonFile } from "../../../hcl/edit/layout.js";
import { unusedName } from "../../../hcl/edit/quote.js";
import { parseExpression } from "../../../hcl/parse.js";
import { allAttributes, descendants } from "../../../hcl/query.js";
import type { Release } from "../../../helm/release.js";
import { evaluate } from "../../../terraform/evaluate/evaluate.js";
import { declaredName } from "../../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import type { Value } from "../../../terraform/values/value.js";
import type { Edit } from "../../../text/edit.js";
import { SourceFile, textOf } from "../../../text/source.js";
import { groupsIn, isSameName } from "./resource-group.js";

/** HCL that is valid in a release's scope once the edits are made. */
export interface GroupExpression {
  readonly expression: string;
  readonly edits: readonly Edit[];
}

/** How a release can refer to the resource group of a public IP. Undefined where its module has no way to. */
export function groupExpressionOf(
  release: Release,
  ip: ResourceInstance,
  isCertain: boolean,
): GroupExpression | undefined {
  const { instance } = release.resource;
  const spelled = spellingsOf(release, ip).map((text) => `${text}.resource_group_name`);
  const group = ip.argument("resource_group_name")?.value;
  const givesGroup = (text: string) => !!group && isSameName(evaluateIn(release, text), group);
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
    ...instance.module.declarations("variable").map((variable) => `var.${declaredName(variable)}`),
  ];
  const expression = candidates.find((text) => /group|rg/i.test(text) && givesGroup(text));
  if (expression) return { expression, edits: [] };
  return call === ip.instance && calls[0] ? newOutput(ip, calls[0]) : undefined;
}

/** A variable for the user to fill in, so that no name is invented. */
export function newVariable({ resource: { declaration } }: Release): GroupExpression | undefined {
  const { module } = declaration;
  const name = unusedName("public_ip_resource_group", (it) => !!module.find("variable", it));
  const last = module.declarations("variable").findLast(({ file }) => !isJsonFile(file));
  const { file, block } = last ?? declaration;
  if (isJsonFile(file)) return undefined;
  const description = "The resource group that holds the load balancer's public IP.";
  const text = `variable "${name}" {\n  description = "${description}"\n  type        = string\n}`;
  return { expression: `var.${name}`, edits: addTopLevelBlock(file, text, block) };
}

function directReference(release: Release, ip: ResourceInstance, isCertain: boolean): string | undefined {
  const { declaration, instance } = ip;
  const hasCount = !!declaration.attribute("count");
  if (!hasCount && !declaration.attribute("for_each")) return `${ip.address}.resource_group_name`;
  const isAlone = instance.resourcesOf(declaration).length === 1;
  // An IP that `count` can switch off must not be indexed, and a blank annotation counts as none.
  if (hasCount && isAlone) return `join("", ${ip.address.replace(/\[.*/s, "")}[*].resource_group_name)`;
  const { resource } = release;
  const isRepeated = !!(
    resource.declaration.attribute("count") ?? resource.declaration.attribute("for_each")
  );
  return isCertain && !isRepeated && ip.key !== undefined ? `${ip.address}.resource_group_name` : undefined;
}

/** The expressions in the release's block that stand for the IP as a whole. */
function spellingsOf(release: Release, ip: ResourceInstance): string[] {
  return traversedIn(release).filter((text) => {
    const { reference } = evaluateIn(release, text);
    return reference?.target === ip && reference.path.length === 0;
  });
}

function callSpellingsOf(release: Release, { address, caller }: ModuleInstance): string[] {
  if (caller && !caller.declaration.attribute("count") && !caller.declaration.attribute("for_each")) {
    return [`module.${declaredName(caller.declaration)}`];
  }
  return traversedIn(release).filter((text) => {
    const { reference } = evaluateIn(release, text);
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

function newOutput(ip: ResourceInstance, callAddress: string): GroupExpression | undefined {
  const { module } = ip.instance;
  const { file, block } = module.declarations("output").at(-1) ?? ip.declaration;
  if (ip.key !== undefined || ip.presence === "unknown" || isJsonFile(file)) return undefined;
  const name = unusedName(`${ip.name}_resource_group_name`, (it) => !!module.find("output", it));
  const text = `output "${name}" {\n  value = ${ip.address}.resource_group_name\n}`;
  return { expression: `${callAddress}.${name}`, edits: addTopLevelBlock(file, text, block) };
}

function evaluateIn({ resource }: Release, text: string): Value {
  const file = new SourceFile(resource.declaration.file.path, text);
  return evaluate(parseExpression(file).expression, file, resource.scope);
}

function isInside(instance: ModuleInstance | undefined, ancestor: ModuleInstance): boolean {
  return !!instance && (instance === ancestor || isInside(instance.caller?.instance, ancestor));
}
