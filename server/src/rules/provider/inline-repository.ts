import type { Attribute, Block, Expression } from "../../hcl/ast.js";
import { removeItem, setAttribute } from "../../hcl/edit/body.js";
import { removeFromTuple } from "../../hcl/edit/collection.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { allAttributes, descendants, findAttribute, literalString, traversalNames } from "../../hcl/query.js";
import { type Declaration, declaredName } from "../../terraform/modules/declaration.js";
import { type Edit, replace } from "../../text/edit.js";
import { type SourceFile, textOf } from "../../text/source.js";

/** The data source's arguments that a release takes with the prefix `repository_`. */
const CREDENTIALS = ["username", "password", "key_file", "cert_file", "ca_file"];

/** What follows the data source's address in a reference to its name or URL. */
const NAME_OR_URL = /^(?:\.metadata(?:\[0\]|\.0))?\.(name|url|id)$/;

/**
 * Removes a `helm_repository` data source, and gives its URL and credentials to the releases that use it.
 * Undefined when something reads it in a way that has no such replacement.
 */
export function inlineRepository(data: Declaration): Edit[] | undefined {
  const url = sourceOf(data, "url");
  if (!url || url.includes("\n") || data.attribute("count") || data.attribute("for_each")) return undefined;
  const edits = removeItem(data.file, data.block);
  for (const { source, body } of data.module.files) {
    for (const block of body.blocks.filter((other) => other !== data.block)) {
      const own = rewriteUses(source, block, data, url);
      if (!own || (own.length > 0 && isJsonFile(source))) return undefined;
      edits.push(...own);
    }
  }
  return edits;
}

function rewriteUses(file: SourceFile, block: Block, data: Declaration, url: string): Edit[] | undefined {
  const isRelease = /^helm_(release|template)$/.test(block.labels[0]?.text ?? "");
  const repository = isRelease ? findAttribute(block.body, "repository") : undefined;
  const chart = isRelease ? findAttribute(block.body, "chart") : undefined;
  const credentials = CREDENTIALS.flatMap((key) => {
    const value = sourceOf(data, key);
    const name = `repository_${key}`;
    return value && !findAttribute(block.body, name) ? [{ name, value }] : [];
  });

  const edits: Edit[] = [];
  const aliasEdits = chart && rewriteAlias(file, block, chart, repository, data, url);
  let isUser = !!aliasEdits;
  for (const attribute of allAttributes(block.body)) {
    const references = referencesIn(attribute.value, data);
    const { value } = attribute;
    if (references.length === 0) continue;
    if (attribute.name.text === "depends_on" && value.kind === "tuple") {
      const isAlone = value.items.length === references.length;
      edits.push(
        ...(isAlone
          ? removeItem(file, attribute)
          : references.flatMap((it) => removeFromTuple(file, value, it))),
      );
      continue;
    }
    for (const reference of references) {
      const suffix = textOf(file.span(reference)).slice(`data.helm_repository.${declaredName(data)}`.length);
      const field = NAME_OR_URL.exec(suffix)?.[1];
      // Elsewhere, a name may be wanted as a name, and credentials would be lost on the way.
      if (!field || (attribute !== repository && (field !== "url" || credentials.length > 0)))
        return undefined;
      const [only, second] = value.kind === "template" ? value.parts : [];
      const isWhole =
        value === reference || (only?.kind === "interpolation" && only.expression === reference && !second);
      const isCompound = ["conditional", "binary"].includes(
        data.attribute("url")?.attribute.value.kind ?? "",
      );
      edits.push(
        isWhole
          ? replace(file.span(value), url)
          : replace(file.span(reference), isCompound ? `(${url})` : url),
      );
      isUser ||= attribute === repository;
    }
  }
  if (!isUser) return edits;
  const prefixEdits = chart ? dropPrefix(file, chart, data) : [];
  const added = credentials.flatMap(({ name, value }) =>
    setAttribute(file, block, name, value, ["repository", "chart"]),
  );
  return [...edits, ...(aliasEdits ?? []), ...prefixEdits, ...added];
}

/** The data source also made its name an alias, for `repository = "name"` and `chart = "name/app"`. */
function rewriteAlias(
  file: SourceFile,
  block: Block,
  chart: Attribute,
  repository: Attribute | undefined,
  data: Declaration,
  url: string,
): Edit[] | undefined {
  const alias = aliasOf(data);
  const usesAlias = repository
    ? literalString(repository.value) === alias
    : literalString(chart.value)?.startsWith(`${alias}/`);
  return alias && usesAlias ? setAttribute(file, block, "repository", url, ["name"]) : undefined;
}

function dropPrefix(file: SourceFile, { value }: Attribute, data: Declaration): Edit[] {
  const prefix = `"${aliasOf(data)}/`;
  if (!textOf(file.span(value)).startsWith(prefix)) return [];
  return [replace(file.span({ start: value.start, end: value.start + prefix.length }), '"')];
}

/** The longest traversals that start at the data source. */
function referencesIn(root: Expression, data: Declaration): Expression[] {
  const found: Expression[] = [];
  for (const node of descendants(root)) {
    const [mode, type, name] = traversalNames(node);
    const isReference = mode === "data" && type === "helm_repository" && name === declaredName(data);
    if (isReference && found.at(-1)?.start !== node.start) found.push(node);
  }
  return found;
}

function aliasOf(data: Declaration): string | undefined {
  return literalString(data.attribute("name")?.attribute.value);
}

function sourceOf(data: Declaration, name: string): string | undefined {
  const found = data.attribute(name);
  return found && textOf(found.file.span(found.attribute.value));
}
