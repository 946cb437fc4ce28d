import type { Attribute, Expression, ObjectExpression } from "../../hcl/ast.js";
import { removeItem } from "../../hcl/edit/body.js";
import { adaptText, endsWithHeredoc, isJsonFile } from "../../hcl/edit/layout.js";
import { isIdentifier } from "../../hcl/edit/quote.js";
import { descendants, keyName } from "../../hcl/query.js";
import { keysOf, type Part } from "../../knowledge/provider-schema.js";
import { evaluate } from "../../terraform/evaluate/evaluate.js";
import type { Scope } from "../../terraform/evaluate/scope.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import { type Edit, replace } from "../../text/edit.js";
import type { SourceFile } from "../../text/source.js";
import { BlockWriter } from "./to-blocks-writer.js";

/**
 * Rewrites an argument of provider 3 as the blocks of provider 2. What is not written out becomes a
 * `dynamic` block. Undefined where the code does not tell which keys those would need.
 */
export function argumentToBlocks(
  file: SourceFile,
  attribute: Attribute,
  part: Part,
  scope: Scope,
): Edit[] | undefined {
  if (isJsonFile(file) || [...descendants(attribute.value)].some(({ kind }) => kind === "invalid")) {
    return undefined;
  }
  const writer = new BlockWriter(file, attribute);
  if (!writePart({ file, scope, writer }, attribute.value, part)) return undefined;
  if (writer.isEmpty) return removeItem(file, attribute);
  return [replace(file.span(attribute), adaptText(file, attribute.start, writer.finish()))];
}

interface Conversion {
  readonly file: SourceFile;
  readonly scope: Scope;
  readonly writer: BlockWriter;
}

/** False when it cannot be done. */
function writePart(conversion: Conversion, node: Expression, part: Part): boolean {
  if (node.kind === "literal" && node.value === null) return true;
  if (node.kind === "object") return writeObject(conversion, node, part);
  if (node.kind === "tuple") {
    return node.items.every((item) => writePart(conversion, item, { ...part, shape: "object" }));
  }
  if (node.kind === "call" && node.name.text === "concat" && !node.expandsLast) {
    return node.arguments.every((list) => writePart(conversion, list, part));
  }
  return writeDynamic(conversion, node, part);
}

function writeObject(conversion: Conversion, object: ObjectExpression, part: Part): boolean {
  const { writer } = conversion;
  const names = namesIn(object);
  // Such as a map from names to values, which no provider takes.
  if (!names || (part.required.length > 0 && !part.required.some((key) => names.includes(key)))) return false;
  writer.open(`${part.block} {`, object.start);
  for (const { key, value, start } of object.items) {
    const name = keyName(key);
    const inner = part.parts.find(({ argument }) => argument === name);
    if (!inner) writer.field(`${name} = ${writer.copy(value)}`, start, value.end);
    else if (!writePart(conversion, value, inner)) return false;
  }
  writer.close(object.end);
  return true;
}

function writeDynamic({ file, scope, writer }: Conversion, node: Expression, part: Part): boolean {
  const value = evaluate(node, file, scope);
  const fields = fieldsOf(node, value, part);
  const source = writer.copy(node);
  if (!fields || endsWithHeredoc(source)) return false;
  const operand = ["conditional", "binary"].includes(node.kind) ? `(${source})` : source;
  // A splat makes a list of one object, and an empty list of null, which `for_each` rejects.
  const needsSplat = part.shape === "object" || possibleValues(value).some(({ kind }) => kind === "null");
  writer.open(`dynamic "${part.block}" {`, node.start);
  writer.field(`for_each = ${needsSplat ? `${operand}[*]` : source}`);
  writeContent(writer, part, fields);
  writer.close();
  return true;
}

/** Each key, and whether every object has it. */
type Fields = ReadonlyMap<string, boolean>;

function writeContent(writer: BlockWriter, part: Part, fields: Fields): void {
  writer.open("content {");
  for (const [key, isCertain] of fields) {
    const read = `${part.block}.value.${key}`;
    const inner = part.parts.find(({ argument }) => argument === key);
    if (!inner) {
      writer.field(`${key} = ${isCertain ? read : `try(${read}, null)`}`);
      continue;
    }
    writer.open(`dynamic "${inner.block}" {`);
    writer.field(`for_each = ${isCertain ? `${read}[*]` : `try(${read}[*], [])`}`);
    writeContent(writer, inner, schemaFields(inner));
    writer.close();
  }
  writer.close();
}

function fieldsOf(node: Expression, value: Value, part: Part): Fields | undefined {
  const written = node.kind === "for" && node.value.kind === "object" ? namesIn(node.value) : undefined;
  const isFixed = value.kind === "map" && !value.rest?.length && !value.alternatives;
  const names = written ?? (isFixed && !hasMark(value, Mark.assumed) ? [...value.members.keys()] : undefined);
  if (value.kind === "map" && (part.shape === "list" || !names)) return undefined;
  if (names) return new Map(names.filter((key) => keysOf(part).includes(key)).map((key) => [key, true]));
  // A line for each of the many settings of `kubernetes` would help nobody.
  return part.parts.length > 0 ? undefined : schemaFields(part);
}

/** Provider 2 demands a `value`, which provider 3 does not. */
function schemaFields(part: Part): Fields {
  return new Map(keysOf(part).map((key) => [key, key === "value" || part.required.includes(key)]));
}

function namesIn(object: ObjectExpression): string[] | undefined {
  const names = object.items.map(({ key }) => keyName(key) ?? "");
  return names.every(isIdentifier) && new Set(names).size === names.length ? names : undefined;
}
