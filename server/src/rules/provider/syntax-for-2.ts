import { contentOf, headerOf } from "../../helm/provider-parts.js";
import { argumentToBlocks } from "../../helm/syntax/to-blocks.js";
import type { Part } from "../../knowledge/provider-schema.js";
import type { FileAttribute } from "../../terraform/modules/declaration.js";
import { replace } from "../../text/edit.js";
import type { Problem } from "../rule.js";
import { repeatedArguments } from "./repeated-arguments.js";
import { blocksInside, isSafeToConvert, type WrittenPart } from "./written-part.js";

/** What provider 2 rejects in the way that a part is written. */
export function* checkForProvider2(written: WrittenPart): Iterable<Problem> {
  const { declaration, part, why } = written;
  if (!part.block) return;
  const repeated = repeatedArguments(declaration, part.argument).map((attribute) => ({
    file: declaration.file,
    attribute,
  }));
  const first = [...new Set([part.argument, part.block])].flatMap(
    (name) => declaration.attribute(name) ?? [],
  );
  for (const found of [...first, ...repeated]) yield notABlock(found, part, written);

  for (const { file, block } of declaration.blocks(part.block)) {
    for (const attribute of contentOf(block)?.body.attributes ?? []) {
      const inner = part.parts.find(({ argument }) => argument === attribute.name.text);
      if (inner) yield notABlock({ file, attribute }, inner, written);
    }
  }
  for (const { file, block } of part.block === part.argument ? [] : declaration.blocks(part.argument)) {
    const edits = block.labels.length === 0 ? [replace(file.span(block.type), part.block)] : undefined;
    yield {
      at: headerOf(file, block),
      message: `Plan will fail: ${why}, which has no ${part.argument} block. Name it ${part.block}.`,
      fixes: [{ title: `Rename it to ${part.block}`, safe: true, edits }],
    };
  }
}

function notABlock({ file, attribute }: FileAttribute, part: Part, written: WrittenPart): Problem {
  const form = part.shape === "list" ? `${part.block} { } blocks` : `a block, ${part.block} { }`;
  return {
    // There it takes the place of the syntax error, which the same fix mends.
    at: blocksInside(file, attribute)[0] ?? file.span(attribute.name),
    message: `Plan will fail: ${written.why}, which has no ${attribute.name.text} argument. Write it as ${form}.`,
    fixes: [
      {
        title: "Convert to provider 2 blocks",
        safe: isSafeToConvert(written),
        edits: argumentToBlocks(file, attribute, part, written.scope),
      },
    ],
  };
}
