import type { Expression } from "../../hcl/ast.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { expressionsAt, topLevelBlockAt } from "../../hcl/edit/syntax.js";
import { allAttributes, descendants } from "../../hcl/query.js";
import type { Module } from "../../terraform/modules/module.js";
import { originOf, type Origin } from "../../terraform/values/value.js";
import { encloses, type Span } from "../../text/source.js";
import type { Release } from "../release.js";

/** Code that only one release reads, so that changing it changes nothing else. */
export interface Ownership {
  /** In the release's own block, where `each` and `count` are in scope; else in a local. */
  readonly isInBlock: boolean;
  /** In a branch of a conditional, so what is written there does not always apply. */
  readonly isConditional: boolean;
}

const ENCODERS = new Set(["yamlencode", "jsonencode"]);
const PASSING_FUNCTIONS = new Set([...ENCODERS, "concat", "merge", "flatten", "compact", "sensitive"]);
const PASSING_KINDS = new Set(["tuple", "object", "parenthesized", "get-attribute", "index", "conditional"]);

/** Undefined for code that is shared, repeated by a loop, or changed on its way to the release. */
export function ownershipOf(release: Release, place: Span): Ownership | undefined {
  const { declaration } = release.resource;
  const visited = new Set<string>();
  let isConditional = false;
  for (let span: Span | undefined = place; span && !isJsonFile(span.file);) {
    const { file, start, end }: Span = span;
    const around = expressionsAt(file, start).filter((node) => node.start < start || node.end > end);
    for (const node of around.toReversed()) {
      if (!passesOn(node)) return undefined;
      // The branches of a conditional must agree in type, which one more key could break.
      if (isConditional && node.kind === "call" && ENCODERS.has(node.name.text)) return undefined;
      isConditional ||= node.kind === "conditional";
    }
    if (encloses(declaration.file.span(declaration.block), span)) {
      const block = declaration.block.body.blocks.find(
        (nested) => nested.start <= start && end <= nested.end,
      );
      return block?.type.text === "dynamic" ? undefined : { isInBlock: visited.size === 0, isConditional };
    }
    const name = localAround(declaration.module, span);
    if (name === undefined || visited.has(name)) return undefined;
    visited.add(name);
    span = onlyExpression(declaration.module, (node) => isLocal(node, name));
  }
  return undefined;
}

/** A template that is one interpolation gives its value as it is. */
function passesOn(node: Expression): boolean {
  if (node.kind === "template") return node.parts.length === 1 && node.parts[0]?.kind === "interpolation";
  return node.kind === "call" ? PASSING_FUNCTIONS.has(node.name.text) : PASSING_KINDS.has(node.kind);
}

/** Whether an expression from the release's scope means the same in that code. */
export function isInScope(expression: string, ownership: Ownership): boolean {
  return ownership.isInBlock || !/(?<![\w.-])(each|count|self)\./.test(expression);
}

/** The expression that passes a test, if the module has exactly one. */
export function onlyExpression(
  module: Module,
  test: (node: Expression, origin: Origin) => boolean,
): Origin | undefined {
  const found = module.files.flatMap(({ source, body }) =>
    allAttributes(body)
      .flatMap(({ value }) => [...descendants(value)])
      .filter((node) => test(node, originOf(source, node)))
      .map((node) => originOf(source, node)),
  );
  return found.length === 1 ? found[0] : undefined;
}

function localAround(module: Module, { file, start, end }: Span): string | undefined {
  if (!module.files.some(({ source }) => source === file)) return undefined;
  const block = topLevelBlockAt(file, start);
  if (block?.type.text !== "locals") return undefined;
  return block.body.attributes.find((it) => it.start <= start && end <= it.end)?.name.text;
}

function isLocal(node: Expression, name: string): boolean {
  if (node.kind !== "get-attribute" || node.name.text !== name) return false;
  return node.target.kind === "identifier" && node.target.name === "local";
}
