import type { Attribute, Block } from "../../hcl/ast.js";
import { findAttribute } from "../../hcl/query.js";
import type { SourceFile } from "../../text/source.js";
import type { Module } from "./module.js";

/**
 * A top-level block, with what override files say about it merged in. An override replaces attributes by name,
 * and all nested blocks of each type that it has.
 */
export class Declaration implements FileBlock {
  readonly file: SourceFile;
  readonly block: Block;

  constructor(
    readonly module: Module,
    base: FileBlock,
    private readonly overrides: readonly FileBlock[],
  ) {
    this.file = base.file;
    this.block = base.block;
  }

  attribute(name: string): FileAttribute | undefined {
    const { file, block } = this.overrides.findLast((layer) => findAttribute(layer.block.body, name)) ?? this;
    const attribute = findAttribute(block.body, name);
    return attribute && { file, attribute };
  }

  attributes(): FileAttribute[] {
    const { file, block, overrides } = this;
    if (overrides.length === 0) return block.body.attributes.map((attribute) => ({ file, attribute }));
    const names = [this, ...overrides].flatMap((layer) =>
      layer.block.body.attributes.map(({ name }) => name.text),
    );
    return [...new Set(names)].flatMap((name) => this.attribute(name) ?? []);
  }

  /** The nested blocks of a type in source order, `dynamic "type"` blocks included. */
  blocks(type: string): FileBlock[] {
    return this.allBlocks().filter(({ block }) => nestedType(block) === type);
  }

  /** The nested blocks of every type. */
  allBlocks(): FileBlock[] {
    return this.overrides.reduce((earlier: FileBlock[], override) => {
      const replaced = new Set(override.block.body.blocks.map(nestedType));
      return [...earlier.filter(({ block }) => !replaced.has(nestedType(block))), ...blocksIn(override)];
    }, blocksIn(this));
  }
}

export interface FileAttribute {
  readonly file: SourceFile;
  readonly attribute: Attribute;
}

export interface FileBlock {
  readonly file: SourceFile;
  readonly block: Block;
}

function blocksIn({ file, block }: FileBlock): FileBlock[] {
  return block.body.blocks.map((inner) => ({ file, block: inner }));
}

/** The type of a block, or of the blocks that a `dynamic` block makes. */
export function nestedType(block: Block): string {
  return block.type.text === "dynamic" ? (block.labels[0]?.text ?? "") : block.type.text;
}

/** The last label: the name of a resource, variable, output or module call. */
export function declaredName({ block }: Declaration): string {
  return block.labels.at(-1)?.text ?? "";
}

/** The `count` or `for_each` of a block. */
export function repetitionOf(declaration: Declaration): FileAttribute | undefined {
  return declaration.attribute("count") ?? declaration.attribute("for_each");
}
