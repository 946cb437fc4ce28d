import path from "node:path";
import type { Block } from "../../hcl/ast.js";
import type { Release } from "../../helm/release.js";
import { declaredName } from "../../terraform/modules/declaration.js";
import { isTerraformFile } from "../../terraform/modules/file-names.js";
import { isInstalledPath } from "../../terraform/modules/installed.js";
import type { Sources } from "../../terraform/sources.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import { type Span, touches } from "../../text/source.js";
import type { Finding } from "../finding.js";
import type { BaselineKey } from "./file.js";
import { valuePathAt } from "./value-path.js";

/** What a finding is about, in names that outlast moving its text. A path in parentheses is an argument's name. */
export type Subject = Pick<BaselineKey, "release" | "path">;

export function subjectOf({ at, context, release }: Finding, sources: Sources): Subject {
  if (!release) return subjectInFile(at, sources);
  const places = [at, ...context];
  const valuePath = valuePathAt(release, places);
  return { release: releaseName(release), path: valuePath ?? inParentheses(argumentAt(release, places)) };
}

/**
 * The block's address without instance keys, which are values. A release in an installed module goes by the
 * user's own call, which is all that there is before `terraform init`.
 */
export function releaseName({ resource }: Release): string {
  let call = undefined;
  for (let { instance } = resource; instance.caller && isInstalledPath(instance.module.directory);) {
    call = instance.caller.declaration;
    instance = instance.caller.instance;
  }
  return call ? `module.${declaredName(call)}` : blockName(resource.declaration.block);
}

function argumentAt({ resource }: Release, places: readonly Span[]): string | undefined {
  const { declaration } = resource;
  for (const place of places) {
    const isIn = (span: Span): boolean => span.file === place.file && touches(span, place.start);
    const block = declaration.allBlocks().find(({ file, block: nested }) => isIn(file.span(nested)))?.block;
    if (block) return nestedName(block);
    const names = declaration.attributes().map(({ file, attribute }) => ({
      name: attribute.name.text,
      written: file.span(attribute),
    }));
    const feeds = ({ name }: { name: string }): boolean => {
      const value = resource.argument(name)?.value;
      return value !== undefined && possibleValues(value).some(({ origin }) => isIn(origin));
    };
    const found = names.find(({ written }) => isIn(written)) ?? names.find(feeds);
    if (found) return found.name;
  }
  return undefined;
}

function subjectInFile({ file, start }: Span, sources: Sources): Subject {
  const body = isTerraformFile(file.path) ? sources.parse(file).body : undefined;
  const block = body?.blocks.find((candidate) => touches(candidate, start));
  if (!block) return { release: "", path: inParentheses(path.basename(file.path)) };
  const argument = block.body.attributes.find((attribute) => touches(attribute, start))?.name.text;
  const nested = block.body.blocks.find((candidate) => touches(candidate, start));
  return { release: blockName(block), path: inParentheses(argument ?? (nested && nestedName(nested))) };
}

function blockName({ type, labels }: Block): string {
  return (type.text === "resource" ? labels : [type, ...labels]).map(({ text }) => text).join(".");
}

function nestedName({ type, labels }: Block): string {
  return (type.text === "dynamic" && labels[0]?.text) || type.text;
}

function inParentheses(name: string | undefined): string {
  return name === undefined ? "" : `(${name})`;
}
