import type { Attribute } from "../../hcl/ast.js";
import { syntaxOf } from "../../hcl/edit/syntax.js";
import { convertBlocks } from "../../helm/syntax/blocks.js";
import { blockTypeOf, type Part } from "../../knowledge/provider-schema.js";
import type { FileBlock } from "../../terraform/modules/declaration.js";
import { applyEdits, type Edit } from "../../text/edit.js";
import { SourceFile, textOf } from "../../text/source.js";

/** The arguments that a block sets again, which the parser leaves out of its tree. */
export function repeatedArguments(declared: FileBlock, name: string): Attribute[] {
  return withRepeats(declared)
    .block.body.attributes.filter((attribute) => attribute.name.text === name)
    .slice(1);
}

/** Joins the blocks and arguments of a part, repeated ones included, into provider 3's one argument. */
export function joinIntoArgument(declared: FileBlock, part: Part): Edit[] | undefined {
  const { edits, obstacles } = convertBlocks(withRepeats(declared), blockTypeOf(part), [], [part]);
  return obstacles.length > 0 ? undefined : edits.map((edit) => ({ ...edit, file: declared.file }));
}

/** Parses a copy in which each repeated name is replaced by one of the same length, so all offsets hold. */
function withRepeats({ file, block }: FileBlock): FileBlock {
  const repeats = syntaxOf(file).errors.filter(
    ({ code, start }) => code === "duplicate-attribute" && block.start <= start && start < block.end,
  );
  if (repeats.length === 0) return { file, block };
  const renamings = repeats.map(({ start, end }, index) => ({
    start,
    end,
    text: `_${index.toString(36)}`.padEnd(end - start, "_").slice(0, end - start),
  }));
  const copy = new SourceFile(file.path, applyEdits(file.text, renamings));
  const parsed = syntaxOf(copy).body.blocks.find(({ start }) => start === block.start) ?? block;
  const attributes = parsed.body.attributes.map((attribute) => ({
    ...attribute,
    name: { ...attribute.name, text: textOf(file.span(attribute.name)) },
  }));
  return { file: copy, block: { ...parsed, body: { ...parsed.body, attributes } } };
}
