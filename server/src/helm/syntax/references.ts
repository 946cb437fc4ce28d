import type { Block, Body, Expression, TemplatePart } from "../../hcl/ast.js";
import { childrenOf, findAttribute, literalString } from "../../hcl/query.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { type Edit, insert, replace, surround } from "../../text/edit.js";
import type { Range, SourceFile, Span } from "../../text/source.js";
import { mayReadChangedAttribute } from "./changed-attributes.js";
import { iteratorName } from "./iterator.js";
import { bind, iteratorScope, loopScope, RELEASE, shapeOf, type ShapeScope, splatScope } from "./shape.js";

/** An expression that takes a release's `metadata` or `postrender` for a list, and how provider 3 needs it. */
export interface ListReference {
  readonly at: Span;
  readonly edits: readonly Edit[];
}

/** The functions that refuse an object. */
const LIST_FUNCTIONS = new Set([
  "concat",
  "tolist",
  "toset",
  "element",
  "one",
  "slice",
  "distinct",
  "coalescelist",
]);

/**
 * Finds `metadata[0]`, `metadata.0`, `one(….metadata)` and the like in a module, also in `ignore_changes`
 * and behind locals, loops, variables and the outputs of local modules.
 */
export function findListReferences(instance: ModuleInstance): ListReference[] {
  if (!mayReadChangedAttribute(instance.configuration)) return [];
  return instance.module.files.flatMap(({ source, body }) => {
    const finder = new Finder(source);
    for (const block of body.blocks) finder.topLevelBlock(block, { instance, bindings: new Map() });
    return finder.found;
  });
}

class Finder {
  readonly found: ListReference[] = [];

  constructor(readonly file: SourceFile) {}

  topLevelBlock(block: Block, outer: ShapeScope): void {
    const forEach = findAttribute(block.body, "for_each")?.value;
    const scope = forEach ? iteratorScope("each", forEach, outer) : outer;
    const isRelease = block.type.text === "resource" && block.labels[0]?.text === "helm_release";
    if (block.type.text === "module") this.#listArguments(block, scope);
    this.#body(block.body, isRelease ? bind(scope, "self", RELEASE) : scope);
  }

  #body(body: Body, scope: ShapeScope): void {
    for (const { name, value } of body.attributes) {
      const namesOwnAttributes = name.text === "ignore_changes" && scope.bindings.has("self");
      const single = { kind: "single" } as const;
      this.#expression(
        value,
        namesOwnAttributes ? bind(bind(scope, "metadata", single), "postrender", single) : scope,
      );
    }
    for (const block of body.blocks) {
      const forEach =
        block.type.text === "dynamic" ? findAttribute(block.body, "for_each")?.value : undefined;
      if (forEach) this.#keepAsList(forEach, scope);
      this.#body(block.body, forEach ? iteratorScope(iteratorName(block), forEach, scope) : scope);
    }
  }

  /** A module's variable of a list type goes on getting a list. */
  #listArguments(block: Block, scope: ShapeScope): void {
    const call = scope.instance.module.find("module", block.labels[0]?.text ?? "");
    const [child] = call ? scope.instance.childrenOf(call) : [];
    for (const { name, value } of block.body.attributes) {
      const type = child?.module.find("variable", name.text)?.attribute("type")?.attribute.value;
      if (type?.kind === "call" && ["list", "set"].includes(type.name.text)) this.#keepAsList(value, scope);
    }
  }

  /** Chains can be thousands of nodes deep, so this keeps its own stack. */
  #expression(root: Expression, outer: ShapeScope): void {
    const pending = [{ node: root, scope: outer }];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { node, scope } = next;
      this.#check(node, scope);
      if (node.kind === "template") this.#templateParts(node.parts, scope);
      else
        for (const child of childrenOf(node).toReversed())
          pending.push({ node: child, scope: scopeIn(node, child, scope) });
    }
  }

  #templateParts(parts: readonly TemplatePart[], scope: ShapeScope): void {
    for (const part of parts) {
      if (part.kind === "interpolation") this.#expression(part.expression, scope);
      if (part.kind === "template-if") {
        this.#expression(part.condition, scope);
        this.#templateParts([...part.whenTrue, ...part.whenFalse], scope);
      }
      if (part.kind === "template-for") {
        if (!part.keyName) this.#keepAsList(part.collection, scope);
        this.#expression(part.collection, scope);
        this.#templateParts(part.body, loopScope(part, scope));
      }
    }
  }

  #check(node: Expression, scope: ShapeScope): void {
    if (node.kind === "index" && isZero(node.key) && isSingle(node.target, scope)) {
      this.#report(node, [{ start: node.target.end, end: node.end }]);
    } else if (node.kind === "for" && !node.keyName) {
      this.#keepAsList(node.collection, scope);
    } else if (node.kind === "call" && LIST_FUNCTIONS.has(node.name.text)) {
      const [list, index] = node.arguments;
      const takesFirst = node.name.text === "one" || (node.name.text === "element" && index && isZero(index));
      if (takesFirst && list?.kind === "get-attribute" && isSingle(list, scope)) {
        this.#report(node, [
          { start: node.start, end: list.start },
          { start: list.end, end: node.end },
        ]);
      } else for (const argument of node.arguments) this.#keepAsList(argument, scope);
    }
  }

  /** `[*]` makes a list of an object, and an empty one of null. */
  #keepAsList(node: Expression, scope: ShapeScope): void {
    if (!isSingle(node, scope)) return;
    const { file } = this;
    const span = file.span(node);
    const edits = node.kind === "conditional" ? surround(span, "(", ")[*]") : [insert(file, node.end, "[*]")];
    this.found.push({ at: span, edits });
  }

  #report(node: Expression, removed: readonly Range[]): void {
    this.found.push({
      at: this.file.span(node),
      edits: removed.map((range) => replace(this.file.span(range), "")),
    });
  }
}

export function scopeIn(node: Expression, child: Expression, scope: ShapeScope): ShapeScope {
  if (node.kind === "for" && child !== node.collection) return loopScope(node, scope);
  return node.kind === "splat" && child === node.each ? splatScope(node.target, scope) : scope;
}

function isSingle(node: Expression, scope: ShapeScope): boolean {
  return shapeOf(node, scope)?.kind === "single";
}

function isZero(key: Expression): boolean {
  return (key.kind === "literal" && key.value === 0) || literalString(key) === "0";
}
