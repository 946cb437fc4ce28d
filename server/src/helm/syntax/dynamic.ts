import type { Block, Body, Expression } from "../../hcl/ast.js";
import { spansLines } from "../../hcl/edit/layout.js";
import { allAttributes, findAttribute, findBlocks, traversalNames } from "../../hcl/query.js";
import { boundNames, freeUses } from "../../terraform/evaluate/free-names.js";
import { replace } from "../../text/edit.js";
import type { Excerpts } from "./excerpt.js";
import { type IteratorUse, iteratorUses, loopNames } from "./iterator.js";

/** What a `dynamic` block makes, as expressions. Their lines are not indented yet. */
export interface DynamicCode {
  readonly list: string;
  /** The one object or null, where a condition decides. */
  readonly optional?: string;
  /** Those that were outside the content and the collection. */
  readonly comments: readonly string[];
}

type ObjectWriter = (body: Body, excerpts: Excerpts) => string;

export function dynamicParts(dynamic: Block): { collection: Expression; content: Body } | undefined {
  const collection = findAttribute(dynamic.body, "for_each")?.value;
  const [content, ...others] = findBlocks(dynamic.body, "content");
  return collection && content && others.length === 0 ? { collection, content: content.body } : undefined;
}

/** Undefined for a block that lacks `for_each` or `content`. */
export function writeDynamic(
  dynamic: Block,
  outer: Excerpts,
  writeObject: ObjectWriter,
): DynamicCode | undefined {
  const parts = dynamicParts(dynamic);
  if (!parts) return undefined;
  const { collection, content } = parts;
  const { file } = outer;
  const uses = iteratorUses(dynamic, content);

  const choice = readChoice(collection);
  if (
    choice &&
    !spansLines(file, collection.start, collection.end) &&
    canInline(choice.element, uses, content)
  ) {
    const element = outer.text(choice.element);
    const renamings = uses.map(({ node }) => replace(file.span(node), element));
    const object = writeObject(content, outer.inLoop(renamings, []));
    const either = (present: string, absent: string) =>
      `${outer.text(choice.condition)} ? ${choice.isInverted ? `${absent} : ${present}` : `${present} : ${absent}`}`;
    return {
      list: either(outer.lines(dynamic, ["[", `${object},`, "]"]), "[]"),
      optional: either(object, "null"),
      comments: outer.commentsBeside(dynamic, [choice.condition, content]),
    };
  }

  const names = loopNames(dynamic, content, uses, outer.names);
  const renamings = uses.map(({ node, field }) =>
    replace(file.span(node), field ? names[field] : `{ key = ${names.key}, value = ${names.value} }`),
  );
  const object = writeObject(content, outer.inLoop(renamings, [names.key, names.value]));
  const variables = uses.some(({ field }) => field !== "value")
    ? `${names.key}, ${names.value}`
    : names.value;
  const source = outer.text(collection);
  // `terraform fmt` takes `in (` for a call, and would push a line such as `) : {` to the right.
  const head = `for ${variables} in${source.startsWith("(") ? "" : " "}${source} :`;
  const standsApart = source.includes("\n") || collection.kind === "conditional";
  const loop = standsApart ? [head, object] : [`${head} ${object}`];
  return {
    list: outer.lines(dynamic, ["[", ...loop, "]"]),
    comments: outer.commentsBeside(dynamic, [collection, content]),
  };
}

/** Reads `condition ? [element] : []`, either way round. */
function readChoice(
  collection: Expression,
): { condition: Expression; element: Expression; isInverted: boolean } | undefined {
  if (collection.kind === "parenthesized") return readChoice(collection.inner);
  if (collection.kind !== "conditional") return undefined;
  const { condition, whenTrue, whenFalse } = collection;
  if (whenTrue.kind !== "tuple" || whenFalse.kind !== "tuple") return undefined;
  const [element, ...others] = [...whenTrue.items, ...whenFalse.items];
  return element && others.length === 0
    ? { condition, element, isInverted: whenTrue.items.length === 0 }
    : undefined;
}

/** A plain reference can stand where the iterator's value did, unless a loop there takes one of its names. */
function canInline(element: Expression, uses: readonly IteratorUse[], content: Body): boolean {
  if (uses.length === 0) return true;
  if (element.kind === "splat" || traversalNames(element).length === 0) return false;
  const bound = new Set(allAttributes(content).flatMap(({ value }) => boundNames(value)));
  return (
    uses.every(({ field }) => field === "value") && !freeUses(element).some(({ name }) => bound.has(name))
  );
}
