import type { Block, HclFile } from "../../hcl/ast.js";
import { append } from "../../text/collections.js";
import { oncePer } from "../../text/once.js";
import type { FileAttribute, FileBlock } from "./declaration.js";

/** What one file declares, in source order. It outlives edits to the other files of its module. */
export interface Outline {
  /** Each block is listed under its type, and under its type and first label. */
  readonly blocksByKind: ReadonlyMap<string, readonly FileBlock[]>;
  readonly locals: readonly (readonly [name: string, local: FileAttribute])[];
}

export const outlineOf = oncePer(readOutline);

export function kindKey(type: string, firstLabel?: string): string {
  return firstLabel === undefined ? type : `${type}\n${firstLabel}`;
}

function readOutline({ source: file, body }: HclFile): Outline {
  const blocksByKind = new Map<string, FileBlock[]>();
  for (const block of body.blocks.filter(hasValidName)) {
    const declared = { file, block };
    const [firstLabel] = block.labels;
    append(blocksByKind, kindKey(block.type.text), declared);
    if (firstLabel) append(blocksByKind, kindKey(block.type.text, firstLabel.text), declared);
  }
  const locals = (blocksByKind.get("locals") ?? [])
    .flatMap(({ block }) => block.body.attributes)
    .map((attribute) => [attribute.name.text, { file, attribute }] as const);
  return { blocksByKind, locals };
}

// Tried first, since the pattern for all scripts is slow to compile.
const ASCII_NAME = /^[A-Za-z_][\w-]*$/;
const NAME = /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u;

/** Terraform refuses any other name, and no fix could write a reference to it. */
function hasValidName({ type, labels }: Block): boolean {
  return (
    !["resource", "data"].includes(type.text) ||
    labels.every(({ text }) => ASCII_NAME.test(text) || NAME.test(text))
  );
}
