import { addTopLevelBlock } from "../../hcl/edit/body.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { unusedName } from "../../hcl/edit/quote.js";
import { parseExpression } from "../../hcl/parse.js";
import { descendants } from "../../hcl/query.js";
import { evaluate } from "../../terraform/evaluate/evaluate.js";
import type { Scope } from "../../terraform/evaluate/scope.js";
import { type Declaration, declaredName, repetitionOf } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import type { Origin, Value } from "../../terraform/values/value.js";
import type { Edit } from "../../text/edit.js";
import { SourceFile, textOf } from "../../text/source.js";
import { attributeOf } from "./trace.js";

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
    return isRepeated(resource.declaration) ? undefined : plain(`${resource.address}.${attribute}`);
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
  const found = [...passed, ...passed.map((whole) => `${whole}.${attribute}`)].find((text) => {
    const read = attributeOf(evaluateText(text, from.scope));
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

export function newOutput(
  resource: ResourceInstance,
  attribute: string,
  callAddress: string,
): Spelling | undefined {
  const { module } = resource.instance;
  const { file, block } = module.declarations("output").at(-1) ?? resource.declaration;
  if (isRepeated(resource.declaration) || isJsonFile(file)) return undefined;
  const name = unusedName(
    `${resource.name}_${attribute.replace(/.*\./, "")}`,
    (it) => !!module.find("output", it),
  );
  const text = `output "${name}" {\n  value = ${resource.address}.${attribute}\n}`;
  return { expression: `${callAddress}.${name}`, edits: addTopLevelBlock(file, text, block) };
}

/** A variable for the user to fill in, so that no name is invented. */
export function newVariable(near: Declaration, base: string, description: string): Spelling | undefined {
  const { module } = near;
  const name = unusedName(base, (it) => !!module.find("variable", it));
  const { file, block } = module.declarations("variable").findLast((it) => !isJsonFile(it.file)) ?? near;
  if (isJsonFile(file)) return undefined;
  const text = `variable "${name}" {\n  description = "${description}"\n  type        = string\n}`;
  return { expression: `var.${name}`, edits: addTopLevelBlock(file, text, block) };
}

export function evaluateText(text: string, scope: Scope): Value {
  const file = new SourceFile("", text);
  return evaluate(parseExpression(file).expression, file, scope);
}

function isRepeated(declaration: Declaration): boolean {
  return !!repetitionOf(declaration);
}
