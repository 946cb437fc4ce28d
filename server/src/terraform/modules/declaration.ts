import type { Attribute, Block } from "../../hcl/ast.js";
import { findAttribute } from "../../hcl/query.js";
import type { SourceFile } from "../../text/source.js";
import type { Module } from "./module.js";

/** A top-level block, with what override files say about it merged in. */
export interface Declaration {
  readonly module: Module;
  readonly file: SourceFile;
  readonly block: Block;
  attribute(name: string): FileAttribute | undefined;
  attributes(): FileAttribute[];
  /** The nested blocks of a type in source order, `dynamic "type"` blocks included. */
  blocks(type: string): FileBlock[];
  /** The nested blocks of every type. */
  allBlocks(): FileBlock[];
}

export interface FileAttribute {
  readonly file: SourceFile;
  readonly attribute: Attribute;
}

export interface FileBlock {
  readonly file: SourceFile;
  readonly block: Block;
}

/** An override replaces attributes by name, and all nested blocks of each type that it has. */
export function declare(module: Module, base: FileBlock, overrides: readonly FileBlock[]): Declaration {
  const layers = [base, ...overrides];
  const latestFirst = layers.toReversed();
  const allBlocks = () =>
    layers.reduce<FileBlock[]>((earlier, { file, block: { body } }) => {
      if (body.blocks.length === 0) return earlier;
      const replaced = new Set(body.blocks.map(nestedType));
      return [
        ...earlier.filter(({ block }) => !replaced.has(nestedType(block))),
        ...body.blocks.map((block) => ({ file, block })),
      ];
    }, []);
  const attribute = (name: string) => {
    for (const { file, block } of latestFirst) {
      const found = findAttribute(block.body, name);
      if (found) return { file, attribute: found };
    }
    return undefined;
  };
  return {
    module,
    file: base.file,
    block: base.block,
    attribute,
    attributes() {
      if (overrides.length === 0)
        return base.block.body.attributes.map((own) => ({ file: base.file, attribute: own }));
      const names = layers.flatMap(({ block }) => block.body.attributes.map(({ name }) => name.text));
      return [...new Set(names)].flatMap((name) => attribute(name) ?? []);
    },
    blocks: (type) => allBlocks().filter(({ block }) => nestedType(block) === type),
    allBlocks,
  };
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
