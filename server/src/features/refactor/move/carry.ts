import type { Expression, Template } from "../../../hcl/ast.js";
import { escapeLiteral, quoteString } from "../../../hcl/edit/quote.js";
import { dedentedSource } from "../../../hcl/edit/source-text.js";
import { literalString } from "../../../hcl/query.js";
import type { Release } from "../../../helm/release.js";
import type { SetEntry } from "../../../helm/set/entry.js";
import { readUntil } from "../../../helm/set/name.js";
import type { ValuesNode, ValuesPath } from "../../../helm/values/node.js";
import { isSecretText, secretNaming } from "../../../knowledge/secret-names.js";
import { deepMarks } from "../../../terraform/values/inspect.js";
import { Mark } from "../../../terraform/values/marks.js";
import { textOf } from "../../../text/source.js";
import { printList } from "../draft.js";
import { isSmallInteger, piecesOf, type Place, type Shape, shapeOf, shapeOfTemplate } from "./shape.js";

export interface Carried {
  readonly path: ValuesPath;
  /** Gives in `yamlencode` what the entry gives. */
  readonly expression: string;
}

/** Undefined for a secret, a computed name, and a value that might reach Helm as something else. */
export function carry(release: Release, entry: SetEntry): Carried | undefined {
  const field = (name: string) => {
    const node = entry.object.members.get(name)?.site?.node;
    return node?.kind === "block" ? undefined : node;
  };
  const outcome = release.outcomes.get(entry);
  const [assignment, second] = outcome?.assignments ?? [];
  const value = field("value");
  const type = entry.type ? literalString(field("type")) : "auto";
  if (!outcome || !assignment || second || !value || outcome.error || outcome.lost) return undefined;
  const name = literalString(field("name"));
  if (name === undefined || readUntil(name, 0, "=,").stop || outcome.commas.length > 0) return undefined;
  if (type !== "auto" && type !== "string") return undefined;

  const { path, node } = assignment;
  if (deepMarks(entry.value) & Mark.sensitive || looksSecret(path, node)) return undefined;
  const place = { file: entry.object.origin.file, resource: release.resource, through: [] };
  const items = entry.kind === "set_list" && value.kind === "tuple" ? value.items : [value];
  const expression = items.every(isLiteral)
    ? literalOf(node)
    : entry.kind === "set"
      ? computed(value, place, type)
      : listOf(items, node, place);
  return expression === undefined ? undefined : { path, expression };
}

function looksSecret(path: ValuesPath, node: ValuesNode): boolean {
  if (node.kind !== "scalar") return secretNaming(path) !== undefined;
  if (typeof node.value === "boolean") return false;
  return secretNaming(path) === "secret" || isSecretText(path, String(node.value));
}

function isLiteral(node: Expression): boolean {
  return node.kind === "literal" || literalString(node) !== undefined;
}

function literalOf(node: ValuesNode): string | undefined {
  if (node.kind === "list") return wholeList(node.items.map(literalOf));
  if (node.kind !== "scalar") return undefined;
  const { value } = node;
  if (typeof value === "bigint" && !isSmallInteger(value)) return undefined;
  return typeof value === "string" ? quoteString(value) : String(value);
}

/** The provider drops some empty items, and a `}` ends the list. */
function listOf(items: readonly Expression[], node: ValuesNode, place: Place): string | undefined {
  if (node.kind !== "list" || node.items.length !== items.length) return undefined;
  return wholeList(
    items.map((item, index) => {
      const read = node.items[index];
      return read && isLiteral(item) ? literalOf(read) : computed(item, place, "auto");
    }),
  );
}

function wholeList(items: readonly (string | undefined)[]): string | undefined {
  return items.every((item) => item !== undefined) ? printList(items) : undefined;
}

function computed(node: Expression, place: Place, type: "auto" | "string"): string | undefined {
  const source = dedentedSource(place.file.span(node));
  // The lines of a heredoc cannot be indented anew.
  if (source.includes("<<")) return undefined;
  const shape = node.kind === "template" ? shapeOfTemplate(node, place, unescaped) : shapeOf(node, place);
  const expression = node.kind === "template" ? unescapedTemplate(node, place) : source;
  const conversion = shape && conversionOf(shape, type);
  if (conversion === undefined) return undefined;
  return conversion ? `${conversion}(${expression})` : expression;
}

/** The function that gives the type that Helm arrived at. Empty when the value has it already. */
function conversionOf({ type, reads }: Shape, entryType: "auto" | "string"): string | undefined {
  if (entryType === "string" || reads === "text") return type === "string" ? "" : "tostring";
  if (reads === "integer") return type === "number" ? "" : "tonumber";
  if (reads === "boolean") return type === "bool" ? "" : "tobool";
  return undefined;
}

/** Undefined where a comma ends the value, or a backslash reaches into what follows. */
function unescaped(text: string): string | undefined {
  const word = readUntil(text, 0, ",");
  return word.stop || /(?<!\\)(\\\\)*\\$/.test(text) ? undefined : word.text;
}

function unescapedTemplate(node: Template, { file }: Place): string {
  const pieces = piecesOf(node) ?? [];
  const [only] = pieces;
  if (pieces.length === 1 && typeof only === "object") return dedentedSource(file.span(only));
  const written = pieces.map((piece) =>
    typeof piece === "string"
      ? escapeLiteral(unescaped(piece) ?? piece, "quoted")
      : `\${${textOf(file.span(piece))}}`,
  );
  return `"${written.join("")}"`;
}
