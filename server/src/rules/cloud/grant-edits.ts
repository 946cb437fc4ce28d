import { addTopLevelBlock, setAttribute } from "../../hcl/edit/body.js";
import { appendToTuple } from "../../hcl/edit/collection.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { unusedName } from "../../hcl/edit/quote.js";
import type { Release } from "../../helm/release.js";
import { declaredName, type Declaration } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import { replace, type Edit } from "../../text/edit.js";
import type { Spelling } from "./spelling.js";

export interface NewGrant {
  readonly type: string;
  readonly name: string;
  /** One that is undefined cannot be written in this module. */
  readonly arguments: Readonly<Record<string, Spelling | undefined>>;
  /** A block that the arguments need. */
  readonly preamble?: string | undefined;
}

/**
 * Writes a grant in the releases' module, or else in the nearest caller that can refer to all that it needs,
 * and makes the releases wait for it.
 */
export function addGrant(
  releases: readonly Release[],
  grantIn: (instance: ModuleInstance, waiter: Declaration) => NewGrant | undefined,
): Edit[] | undefined {
  let waiters = [...new Set(releases.map(({ resource }) => resource.declaration))];
  for (let at = releases[0]?.resource.instance; at && waiters[0]; at = at.caller?.instance) {
    const grant = grantIn(at, waiters[0]);
    const edits = grant && writeGrant(grant, at, waiters);
    if (edits) return edits;
    waiters = at.caller ? [at.caller.declaration] : [];
  }
  return undefined;
}

function writeGrant(grant: NewGrant, instance: ModuleInstance, waiters: readonly Declaration[]) {
  const { module } = instance;
  const spellings = Object.values(grant.arguments).filter((spelling) => spelling !== undefined);
  const names = Object.keys(grant.arguments);
  // One place for the whole module, so that two releases' fixes collide and do not both add the grant.
  const anchor = [
    ...module.declarations("resource", grant.type).toReversed(),
    ...module.declarations("resource", "helm_release"),
    ...module.declarations("module").toReversed(),
  ].find(({ file }) => !isJsonFile(file));
  if (!anchor || spellings.length < names.length) return undefined;

  const name = unusedName(grant.name, (it) => !!module.find("resource", grant.type, it));
  const width = Math.max(...names.map(({ length }) => length));
  const lines = names.map((key, index) => `  ${key.padEnd(width)} = ${spellings[index]?.expression}\n`);
  const text = [grant.preamble, `resource "${grant.type}" "${name}" {\n${lines.join("")}}`]
    .filter(Boolean)
    .join("\n\n");
  // A call cannot wait for a grant that reads its outputs.
  const canWait = (waiter: Declaration) =>
    !spellings.some(({ expression }) => expression.includes(`module.${declaredName(waiter)}.`)) &&
    !grant.preamble?.includes(`module.${declaredName(waiter)}.`);
  return [
    ...spellings.flatMap(({ edits }) => edits),
    ...waiters
      .filter(canWait)
      .flatMap((waiter) => addDependency(waiter, `${grant.type}.${name}`, instance) ?? []),
    ...addTopLevelBlock(anchor.file, text, anchor.block),
  ];
}

/** Adds to the `depends_on` of a release or module call in `instance`. */
export function addDependency(
  waiter: Declaration,
  address: string,
  instance: ModuleInstance,
): Edit[] | undefined {
  const existing = waiter.attribute("depends_on");
  const { file } = existing ?? waiter;
  const isCall = waiter.block.type.text === "module";
  // Terraform refuses `depends_on` on a module that configures providers.
  if (isJsonFile(file) || (isCall && instance.childrenOf(waiter).some(configuresProviders))) return undefined;
  if (existing) {
    const list = existing.attribute.value;
    return list.kind === "tuple" ? appendToTuple(file, list, address) : undefined;
  }
  const { attributes, blocks } = waiter.block.body;
  const last = [...attributes, ...blocks].sort((a, b) => a.start - b.start).at(-1);
  const lastName = last?.kind === "block" ? last.type.text : (last?.name.text ?? "");
  const edits = setAttribute(file, waiter.block, "depends_on", `[${address}]`, [lastName]);
  // By convention a blank line sets it apart.
  return edits.map((edit) => ({ ...edit, text: edit.text.replace(/^\r?\n(?=[ \t])/, "$&$&") }));
}

function configuresProviders(instance: ModuleInstance): boolean {
  return instance.module.declarations("provider").length > 0 || instance.children().some(configuresProviders);
}

/** Gives a resource's argument another expression. */
export function changeArgument(
  resource: ResourceInstance,
  name: string,
  to: Spelling | undefined,
): Edit[] | undefined {
  const site = resource.argument(name)?.site;
  const { file, block } = resource.declaration;
  // Other instances of the block may be right.
  if (!to || resource.instance.resourcesOf(resource.declaration).length > 1) return undefined;
  if (isJsonFile(site?.file ?? file)) return undefined;
  return [
    ...(site ? [replace(site, to.expression)] : setAttribute(file, block, name, to.expression)),
    ...to.edits,
  ];
}
