import type { Expression, Tuple } from "../../hcl/ast.js";
import { replaceValue, setAttribute } from "../../hcl/edit/body.js";
import { appendToTuple } from "../../hcl/edit/collection.js";
import { endsWithHeredoc, indentLines, isJsonFile, spansLines } from "../../hcl/edit/layout.js";
import type { Argument } from "../../terraform/modules/resource.js";
import { wrapExpression } from "../../terraform/rewrite.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import type { Edit } from "../../text/edit.js";
import type { Release } from "../release.js";
import { SET_KINDS } from "../set/entry.js";

/** The customary order, so that a new argument lands where a reader looks for it. */
const ARGUMENT_ORDER = ["name", "repository", "chart", "version", "namespace", "create_namespace"];

/** Sets an argument of the release, in the override file if one gives it. Undefined in JSON. */
export function setArgument(release: Release, name: string, expression: string): Edit[] | undefined {
  const { declaration } = release.resource;
  const existing = declaration.attribute(name);
  const { file } = existing ?? declaration;
  if (isJsonFile(file)) return undefined;
  if (existing) return replaceValue(file, existing.attribute, expression);
  return setAttribute(file, declaration.block, name, expression, predecessorsOf(release, name));
}

/** Adds a last item to `values`, which outranks the documents before it. */
export function appendDocument(release: Release, expression: string): Edit[] | undefined {
  return appendToArgument(release, "values", expression);
}

/** Adds a last item to a list argument, however the list is computed. */
export function appendToArgument(release: Release, name: string, item: string): Edit[] | undefined {
  const argument = release.resource.argument(name);
  const node = argument?.attribute.value;
  if (!argument || !node || node.kind === "literal") return setArgument(release, name, listOf(item));
  const { file } = argument.site;
  if (isJsonFile(file) || node.kind === "invalid" || node.kind === "object") return undefined;

  const tuple = closingTuple(node);
  if (tuple) return appendToTuple(file, tuple, item);
  if (!isOpenConcat(node)) return wrapInConcat(argument, item);
  const callArguments: Tuple = { kind: "tuple", start: node.name.end, end: node.end, items: node.arguments };
  return appendToTuple(file, callArguments, listOf(item));
}

/** The literal list that the expression's items end with. */
export function closingTuple(node: Expression | undefined): Tuple | undefined {
  if (node?.kind === "tuple") return node;
  if (node?.kind === "parenthesized") return closingTuple(node.inner);
  return node && isOpenConcat(node) ? closingTuple(node.arguments.at(-1)) : undefined;
}

function isOpenConcat(node: Expression): node is Extract<Expression, { kind: "call" }> {
  return node.kind === "call" && node.name.text === "concat" && !node.expandsLast;
}

function wrapInConcat({ site, value }: Argument, item: string): Edit[] | undefined {
  const possible = possibleValues(value);
  if (possible.some(({ kind }) => kind === "string" || kind === "map")) return undefined;
  // The argument takes a null or a set, and `concat` does not.
  const guards: [string, string][] = [];
  if (possible.some(({ kind }) => kind === "null")) guards.push(["coalesce(", ", [])"]);
  if (possible.some((each) => each.kind === "list" && each.isSet)) guards.push(["tolist(", ")"]);
  const before = guards.reduce((text, [opening]) => opening + text, "");
  const after = guards.map(([, closing]) => closing).join("");
  // `terraform fmt` indents a line that closes one bracket and opens another in a way that nobody would.
  const list = spansLines(site.file, site.start, site.end) ? `[${onOneLine(item)}]` : listOf(item);
  return wrapExpression(site, `concat(${before}`, `${after}, ${list})`);
}

function listOf(item: string): string {
  if (!item.includes("\n")) return `[${item}]`;
  return `[\n${indentLines(item)}${endsWithHeredoc(item) ? "" : ","}\n]`;
}

/** For nested objects with one field a line. Other text could change its meaning, and stays as it is. */
function onOneLine(text: string): string {
  if (/<<|#|\/\/|\[\n|\(\n|,\n|\n\n/.test(text.replace(/"(?:[^"\\\n]|\\.)*"/g, '""'))) {
    return endsWithHeredoc(text) ? `${text}\n` : text;
  }
  return text.replace(/(?<=\{)\n *|\n *(?=\})/g, " ").replace(/\n */g, ", ");
}

function predecessorsOf(release: Release, name: string): readonly string[] {
  const position = ARGUMENT_ORDER.indexOf(name);
  if (position >= 0) return ARGUMENT_ORDER.slice(0, position);
  if (name === "set_wo_revision") return ["set_wo"];
  if (name !== "values") return [];
  // Documents apply before entries, and read best above them.
  const { attributes, blocks } = release.resource.declaration.block.body;
  const entries = [...attributes.filter((it) => SET_KINDS.some((kind) => kind === it.name.text)), ...blocks];
  const limit = Math.min(...entries.map(({ start }) => start));
  return attributes.flatMap((it) => (it.end < limit && it.name.text !== "depends_on" ? it.name.text : []));
}
