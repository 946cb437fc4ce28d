import type { Block, Body } from "../../hcl/ast.js";
import { indentUnit, isJsonFile, startsLine } from "../../hcl/edit/layout.js";
import { reindent } from "../../hcl/edit/reindent.js";
import { syntaxOf } from "../../hcl/edit/syntax.js";
import { descendants } from "../../hcl/query.js";
import { blockTypeOf, type Part } from "../../knowledge/provider-schema.js";
import { type FileBlock, nestedType } from "../../terraform/modules/declaration.js";
import { type Edit, replace } from "../../text/edit.js";
import { isWithin, type SourceFile } from "../../text/source.js";
import { partsOf } from "../provider-parts.js";
import { itemsOfPart, writeArgument } from "./argument.js";
import { blocked, type Conversion, converted, joinConversions, type Obstacle } from "./conversion.js";
import { dynamicParts } from "./dynamic.js";
import { Excerpts } from "./excerpt.js";
import { jsonObstacles } from "./json.js";

/**
 * Turns the blocks of a `helm_release`, `helm_template` or `provider "helm"` into provider 3's arguments:
 * those of one kind, such as "set" or "registry", or all. `exec` goes with "kubernetes". An argument that is
 * there already is merged in. `inner` are edits of expressions, which are carried along where these move.
 * The edits still need `realign`.
 */
export function convertBlocks(
  { file, block }: FileBlock,
  kind?: string,
  inner: readonly Edit[] = [],
  allParts = partsOf(block),
): Conversion {
  const parts = allParts.filter((part) => kind === undefined || blockTypeOf(part) === kind);
  if (isJsonFile(file)) return { edits: inner, obstacles: jsonObstacles(file, block, parts) };
  const unreadable = syntaxOf(file).errors.find(
    (error) => isWithin(error, block) && error.code !== "block-in-object" && error.code !== "invalid-escape",
  );
  if (unreadable || !block.closed) {
    const cause = unreadable?.message ?? "The closing brace is missing.";
    return blocked(file.span(unreadable ?? block.type), `This block does not parse. ${cause}`);
  }

  const excerpts = new Excerpts(file, [...inner, ...missingEqualsSigns(file, block, parts)]);
  const { edits, obstacles } = joinConversions(parts.map((part) => convertPart(block, part, excerpts)));
  const unmoved = excerpts.renamings.filter((change) => !edits.some((edit) => isWithin(change, edit)));
  return { edits: [...edits, ...unmoved], obstacles };
}

function convertPart(block: Block, part: Part, excerpts: Excerpts): Conversion {
  const { file } = excerpts;
  const obstacles = obstaclesIn(file, block.body, part);
  if (obstacles.length > 0) return { edits: [], obstacles };
  const [written, ...removals] = writeArgument(block.body, part, excerpts);
  if (!written) return converted([]);
  const indent = startsLine(file, written.start) ? file.indentAt(written.start) : indentUnit(file);
  return converted([{ ...written, text: reindent(written.text, indent, indentUnit(file)) }, ...removals]);
}

function obstaclesIn(file: SourceFile, body: Body, part: Part): Obstacle[] {
  const items = itemsOfPart(body, part);
  const [, second] = items.filter((item) => item.kind === "attribute" || item.type.text !== "dynamic");
  const isMixed = items.length > 1 && items.some(({ kind }) => kind === "attribute");
  const surplus = part.shape === "list" ? undefined : (second ?? (isMixed ? items[1] : undefined));
  if (surplus) {
    return [
      {
        at: file.span(surplus),
        reason: `There can be only one ${blockTypeOf(part)}. Keep the one that you mean.`,
      },
    ];
  }
  return items.flatMap((item) => {
    if (item.kind === "attribute") return [];
    const content = item.type.text === "dynamic" ? dynamicParts(item)?.content : item.body;
    if (!content) {
      return {
        at: file.span(item),
        reason: "This dynamic block needs for_each and one content block. Complete it.",
      };
    }
    const strangers = content.blocks.filter(
      (inner) => !part.parts.some((nested) => blockTypeOf(nested) === nestedType(inner)),
    );
    return [
      ...strangers.map((inner) => ({
        at: file.span(inner),
        reason: `Neither provider has a ${nestedType(inner)} block in ${blockTypeOf(part)}. Write it as an argument, or remove it.`,
      })),
      ...part.parts.flatMap((nested) => obstaclesIn(file, content, nested)),
    ];
  });
}

/** For half-migrated code such as `exec { }` inside `kubernetes = { }`. */
function missingEqualsSigns(file: SourceFile, block: Block, parts: readonly Part[]): Edit[] {
  return parts
    .flatMap((part) => itemsOfPart(block.body, part))
    .flatMap((item) => (item.kind === "attribute" ? [...descendants(item.value)] : []))
    .flatMap((node) => (node.kind === "object" ? node.items : []))
    .filter(
      ({ key, value }) => value.kind === "object" && file.text.slice(key.end, value.start).trim() === "",
    )
    .map(({ key, value }) => replace(file.span({ start: key.end, end: value.start }), " = "));
}
