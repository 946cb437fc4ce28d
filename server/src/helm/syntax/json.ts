import type { Block } from "../../hcl/ast.js";
import type { Part } from "../../knowledge/provider-schema.js";
import type { SourceFile } from "../../text/source.js";
import { itemsOfPart } from "./argument.js";
import type { Obstacle } from "./conversion.js";

/** JSON spells a block like an argument, so most of it suits both providers. A program wrote the rest. */
export function jsonObstacles(file: SourceFile, block: Block, parts: readonly Part[]): Obstacle[] {
  return parts.flatMap((part) =>
    itemsOfPart(block.body, part).flatMap((item) => {
      const fits =
        item.kind === "attribute" &&
        item.name.text === part.argument &&
        item.value.kind !== (part.shape === "list" ? "object" : "tuple");
      const wanted = part.shape === "list" ? "a list of objects" : "one object";
      const reason = `JSON blocks are not rewritten. Give "${part.argument}" ${wanted}, here or in the program that writes this file.`;
      return fits ? [] : { at: file.span(item), reason };
    }),
  );
}
