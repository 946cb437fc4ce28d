import { addTopLevelBlock, setAttribute } from "../../hcl/edit/body.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { unusedName } from "../../hcl/edit/quote.js";
import { parseExpression } from "../../hcl/parse.js";
import { descendants } from "../../hcl/query.js";
import { evaluate } from "../../terraform/evaluate/evaluate.js";
import type { Scope } from "../../terraform/evaluate/scope.js";
import { type Declaration, declaredName, repetitionOf } from "../../terraform/modules/declaration.js";
import { isInstalledPath } from "../../terraform/modules/installed.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import type { Origin, Value } from "../../terraform/values/value.js";
import type { Edit } from "../../text/edit.js";
import { SourceFile, textOf } from "../../text/source.js";
import { attributeAround, ownReferenceTo } from "./published-cluster.js";

/** HCL that is valid in some module once the edits are made. */
export interface Spelling {
  readonly expression: string;
  readonly edits: readonly Edit[];
}

/** How a module can refer to a resource's attribute, such as `id` or `identity[0].principal_id`. */
export function spell(
  from: ModuleInstance,
  resource: ResourceInstance,
  attribute: string,
): Spelling | undefined {
  if (resource.instance === from) {
    // What `count` can switch off must not be indexed.
    const own = isRepeated(resource.declaration) ? undefined : ownReferenceTo(resource, attribute);
    return own === undefined ? undefined : plain(own);
  }
  const calls = from.children().flatMap((child) => {
    const call = child.caller?.declaration;
    return call && !isRepeated(call) ? { child, address: `module.${declaredName(call)}` } : [];
  });
  const passed = [
    ...from.module.declarations("variable").map((variable) => `var.${declaredName(variable)}`),
    ...calls.flatMap(({ child, address }) =>
      child.module.declarations("output").map((output) => `${address}.${declaredName(output)}`),
    ),
  ];
  const steps = attribute.split(/[[\].]+/).join();
  // What is passed can be the attribute, the resource, or a block between the two.
  const endings = ["", `.${attribute}`, ...(/\.\w+$/.exec(attribute) ?? [])];
  const found = endings
    .flatMap((ending) => passed.map((start) => start + ending))
    .find((text) => {
      const read = attributeAround(from, evaluateText(text, from.scope));
      return read?.resource === resource && read.path.join() === steps;
    });
  if (found) return plain(found);
  const call = calls.find(({ child }) => child === resource.instance);
  return call && newOutput(resource, attribute, call.address);
}

export function plain(expression: string): Spelling {
  return { expression, edits: [] };
}

/** An expression's source, if it means the same anywhere in its module. */
export function copyOf(site: Origin | undefined): string | undefined {
  if (!site?.node || site.node.kind === "block" || isJsonFile(site.file)) return undefined;
  const isBound = [...descendants(site.node)].some(
    (node) => node.kind === "identifier" && ["each", "count", "self"].includes(node.name),
  );
  return isBound || textOf(site).includes("\n") ? undefined : textOf(site);
}

/** The expression that a resource of this module is given for an argument. */
export function copyOfArgument(
  from: ModuleInstance,
  resource: ResourceInstance,
  name: string,
): Spelling | undefined {
  const copy = resource.instance === from ? copyOf(resource.argument(name)?.site) : undefined;
  return copy === undefined ? undefined : plain(copy);
}

export function newOutput(
  resource: ResourceInstance,
  attribute: string,
  callAddress: string,
): Spelling | undefined {
  const { module } = resource.instance;
  const { file, block } = module.declarations("output").at(-1) ?? resource.declaration;
  const value = ownReferenceTo(resource, attribute);
  if (!value || isRepeated(resource.declaration) || isJsonFile(file) || isInstalledPath(file.path))
    return undefined;
  const name = unusedName(
    `${resource.name}_${attribute.replace(/.*\./, "")}`,
    (it) => !!module.find("output", it),
  );
  const text = `output "${name}" {\n  value = ${value}\n}`;
  return { expression: `${callAddress}.${name}`, edits: addTopLevelBlock(file, text, block) };
}

export interface NewVariable {
  readonly name: string;
  readonly description: string;
  /** An expression. */
  readonly byDefault?: string;
}

/** Without a default, a variable for the user to fill in, so that no name is invented. */
export function newVariable(
  near: Declaration,
  { name: base, description, byDefault }: NewVariable,
): Spelling | undefined {
  const { module } = near;
  const name = unusedName(base, (it) => !!module.find("variable", it));
  const { file, block } = module.declarations("variable").findLast((it) => !isJsonFile(it.file)) ?? near;
  if (isJsonFile(file)) return undefined;
  const defaultLine = byDefault ? `  default     = ${byDefault}\n` : "";
  const text = `variable "${name}" {\n  description = "${description}"\n  type        = string\n${defaultLine}}`;
  return { expression: `var.${name}`, edits: addTopLevelBlock(file, text, block) };
}

/**
 * A new variable, to which the module's call gives what the caller can spell. Its default is empty, so that
 * other callers go on working.
 */
export function newInput(
  { caller }: ModuleInstance,
  near: Declaration,
  { name, description }: NewVariable,
  spellIn: (instance: ModuleInstance) => Spelling | undefined,
): Spelling | undefined {
  if (!caller || isJsonFile(caller.declaration.file) || isInstalledPath(near.file.path)) return undefined;
  const { instance, declaration: call } = caller;
  // Other instances of the call may need another value.
  if (call.attribute("for_each") || instance.childrenOf(call).length > 1) return undefined;
  const given = spellIn(instance) ?? newInput(instance, call, { name, description }, spellIn);
  const variable = newVariable(near, { name, description, byDefault: '""' });
  if (!given || !variable) return undefined;
  const input = variable.expression.replace("var.", "");
  const passing = setAttribute(call.file, call.block, input, given.expression);
  return { ...variable, edits: [...variable.edits, ...passing, ...given.edits] };
}

export function evaluateText(text: string, scope: Scope): Value {
  const file = new SourceFile("", text);
  return evaluate(parseExpression(file).expression, file, scope);
}

function isRepeated(declaration: Declaration): boolean {
  return !!repetitionOf(declaration);
}
