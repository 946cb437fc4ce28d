import type { Block } from "../../hcl/ast.js";
import { findAttribute, findBlocks, keyName } from "../../hcl/query.js";
import type { SourceFile } from "../../text/source.js";
import { evaluate } from "../evaluate/evaluate.js";
import { sampleOf } from "../evaluate/loop.js";
import { scopeOfOtherBranch } from "../evaluate/other-branch.js";
import { withBindings, type Scope } from "../evaluate/scope.js";
import { elementsOf, type Element } from "../values/access.js";
import { deepMarks, possibleValues } from "../values/inspect.js";
import { listValue, mapValue, unknownValue, withMarks } from "../values/make.js";
import { hasMark, Mark } from "../values/marks.js";
import { Text } from "../values/text.js";
import { originOf, type MapValue, type Member, type Value } from "../values/value.js";
import { nestedType, type FileBlock } from "./declaration.js";
import { objectOf } from "./repetition.js";

export interface NestedBlock {
  /** Its origin is the block, or the `content` block of a `dynamic` one. Blocks inside are lists. */
  readonly object: MapValue;
  /** False for a block that `for_each` may or may not make. */
  readonly certain: boolean;
}

export interface NestedBlocks {
  readonly blocks: readonly NestedBlock[];
  /** Whether there can be blocks besides the certain ones. */
  readonly hasUnknown: boolean;
}

/** Evaluates static and `dynamic` blocks of one type, in source order. */
export function evaluateBlocks(written: readonly FileBlock[], scope: Scope): NestedBlocks {
  const groups = written.map(({ file, block }): NestedBlocks => {
    if (block.type.text === "dynamic") return evaluateDynamic(file, block, scope);
    return { blocks: [{ object: evaluateBody(file, block, scope), certain: true }], hasUnknown: false };
  });
  return {
    blocks: groups.flatMap(({ blocks }) => blocks),
    hasUnknown: groups.some(({ hasUnknown }) => hasUnknown),
  };
}

function evaluateDynamic(file: SourceFile, block: Block, scope: Scope): NestedBlocks {
  const at = originOf(file, block);
  const [content] = findBlocks(block.body, "content");
  if (!content) return { blocks: [], hasUnknown: true };
  const forEach = findAttribute(block.body, "for_each");
  const collection = forEach ? evaluate(forEach.value, file, scope) : unknownValue(at);
  const iterator = findAttribute(block.body, "iterator");
  const name = (iterator && keyName(iterator.value)) ?? nestedType(block);

  const certain = elementsOf(collection) ?? [];
  const hasUnknown = isOpen(collection);
  const uncertain = hasUnknown || certain.length === 0 ? possibleElements(collection) : [];
  if (scope.budget.spend(certain.length + uncertain.length, at)) return { blocks: [], hasUnknown: true };
  const choice = forEach?.value.kind === "conditional" && !hasUnknown ? forEach.value : undefined;
  const otherScope =
    choice && hasMark(collection, Mark.assumed) ? scopeOfOtherBranch(choice.condition, scope) : scope;
  const blocks = [...certain, ...uncertain].map(({ key, value }, index) => {
    const inner = withBindings(
      index < certain.length ? scope : otherScope,
      new Map([[name, objectOf({ key, value }, at)]]),
    );
    return { object: evaluateBody(file, content, inner), certain: index < certain.length };
  });
  return { blocks, hasUnknown };
}

function isOpen(collection: Value): boolean {
  return (collection.kind !== "list" && collection.kind !== "map") || !!collection.rest?.length;
}

/** The elements of what else the collection can be, or else one that stands for any. */
function possibleElements(collection: Value): Element[] {
  const candidates = new Set(possibleValues(collection));
  for (const candidate of candidates) {
    const rest = "rest" in candidate ? (candidate.rest ?? []) : [];
    for (const possible of rest.flatMap(possibleValues)) candidates.add(possible);
  }
  candidates.delete(collection);
  const elements = [...candidates].flatMap((candidate) => elementsOf(candidate) ?? []);
  // An alternative repeats the elements that are certain.
  const seen = new Set(elementsOf(collection)?.map(({ value }) => value.origin));
  const others = elements.filter(({ value }) => !seen.has(value.origin));
  if (others.length > 0) return others;
  const { key, value } = sampleOf(collection);
  return [{ key, value: withMarks(value, deepMarks(collection) & Mark.sensitive) }];
}

function evaluateBody(file: SourceFile, block: Block, scope: Scope): MapValue {
  const at = originOf(file, block);
  const members = block.body.attributes.map(({ name, value }): Member => ({
    key: Text.literal(name.text, file.span(name), "name"),
    value: evaluate(value, file, scope),
    site: originOf(file, value),
  }));
  for (const type of new Set(block.body.blocks.map(nestedType))) {
    const written = block.body.blocks.filter((inner) => nestedType(inner) === type);
    const { blocks, hasUnknown } = evaluateBlocks(
      written.map((inner) => ({ file, block: inner })),
      scope,
    );
    const objects = blocks.flatMap(({ object, certain }) => (certain ? object : []));
    const value = { ...listValue(objects, at), rest: hasUnknown ? [unknownValue(at)] : undefined };
    members.push({ key: Text.computed(type, at), value });
  }
  return mapValue(members, at);
}
