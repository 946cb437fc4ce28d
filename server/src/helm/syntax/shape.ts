import type { Call, Expression } from "../../hcl/ast.js";
import { keyName, literalString, traversalNames } from "../../hcl/query.js";
import { type Declaration, type FileAttribute, repetitionOf } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";

/**
 * Where a value holds something that provider 3 gives another type, whatever the variables are. `single` is
 * `metadata` or `postrender`: a list of one object in provider 2, and that object in provider 3.
 */
export type Shape =
  | { readonly kind: "release" | "single" }
  | { readonly kind: "collection"; readonly element: Shape }
  | {
      readonly kind: "object";
      readonly member: (name: string) => Shape | undefined;
      readonly names: readonly string[];
    };

export interface ShapeScope {
  readonly instance: ModuleInstance;
  /** Loop variables, `each` and `self`. */
  readonly bindings: ReadonlyMap<string, Shape | undefined>;
}

export const RELEASE: Shape = { kind: "release" };
const SINGLE: Shape = { kind: "single" };
const SPLAT_ITEM = "*";

/** The functions that give one of their arguments, or a collection of the same elements. */
const PASSING = new Set([
  "try",
  "coalesce",
  "sensitive",
  "nonsensitive",
  "merge",
  "values",
  "tomap",
  "concat",
  "tolist",
]);

export function shapeOf(node: Expression, scope: ShapeScope): Shape | undefined {
  switch (node.kind) {
    case "identifier":
      return scope.bindings.get(node.name);
    case "splat-item":
      return scope.bindings.get(SPLAT_ITEM);
    case "parenthesized":
      return shapeOf(node.inner, scope);
    case "template": {
      const [only, ...others] = node.parts;
      return only?.kind === "interpolation" && others.length === 0
        ? shapeOf(only.expression, scope)
        : undefined;
    }
    case "get-attribute":
      return node.target.kind === "identifier" && !scope.bindings.has(node.target.name)
        ? shapeOfName(traversalNames(node), scope.instance)
        : memberOf(shapeOf(node.target, scope), node.name.text);
    case "index":
      return memberOf(shapeOf(node.target, scope), literalString(node.key));
    case "splat":
      return collectionOf(shapeOf(node.each, splatScope(node.target, scope)));
    case "conditional":
      return shapeOf(node.whenTrue, scope) ?? shapeOf(node.whenFalse, scope);
    case "tuple":
      return collectionOf(firstShape(node.items, scope));
    case "object":
      return {
        kind: "object",
        names: node.items.flatMap(({ key }) => keyName(key) ?? []),
        member: (name) =>
          firstShape(
            node.items.flatMap(({ key, value }) => (keyName(key) === name ? value : [])),
            scope,
          ),
      };
    case "for": {
      const element = shapeOf(node.value, loopScope(node, scope));
      return collectionOf(node.groups ? collectionOf(element) : element);
    }
    case "call":
      return shapeOfCall(node, scope);
    default:
      return undefined;
  }
}

/** Whether the value's type differs between the providers. */
export function changesType(shape: Shape | undefined, depth = 0): boolean {
  if (shape?.kind === "collection") return changesType(shape.element, depth);
  if (shape?.kind !== "object") return shape !== undefined;
  // Locals can refer to each other in a circle.
  return depth < 4 && shape.names.some((name) => changesType(shape.member(name), depth + 1));
}

export function loopScope(
  loop: { keyName: { text: string } | undefined; valueName: { text: string }; collection: Expression },
  scope: ShapeScope,
): ShapeScope {
  const inner = loop.keyName ? bind(scope, loop.keyName.text, undefined) : scope;
  return bind(inner, loop.valueName.text, memberOf(shapeOf(loop.collection, scope), undefined));
}

export function splatScope(target: Expression, scope: ShapeScope): ShapeScope {
  const shape = shapeOf(target, scope);
  const item = shape?.kind === "collection" ? shape.element : shape;
  return bind(scope, SPLAT_ITEM, shape?.kind === "single" ? undefined : item);
}

/** Binds `each`, or the iterator of a `dynamic` block. */
export function iteratorScope(name: string, collection: Expression, scope: ShapeScope): ShapeScope {
  const value = memberOf(shapeOf(collection, scope), undefined);
  return bind(scope, name, {
    kind: "object",
    names: ["value"],
    member: (field) => (field === "value" ? value : undefined),
  });
}

export function bind(scope: ShapeScope, name: string, shape: Shape | undefined): ShapeScope {
  return { ...scope, bindings: new Map(scope.bindings).set(name, shape) };
}

function shapeOfName([root, name = ""]: readonly string[], instance: ModuleInstance): Shape | undefined {
  const { module, caller } = instance;
  if (root === "helm_release") return repeated(module.find("resource", root, name), RELEASE);
  if (root === "local") return shapeOfAttribute(module.local(name), instance);
  if (root === "var") {
    const type = module.find("variable", name)?.attribute("type")?.attribute.value;
    if (!caller || (type && keyName(type) !== "any")) return undefined;
    return shapeOfAttribute(caller.declaration.attribute(name), caller.instance);
  }
  const call = root === "module" ? module.find("module", name) : undefined;
  const [child] = call ? instance.childrenOf(call) : [];
  if (!child) return undefined;
  return repeated(call, {
    kind: "object",
    names: child.module.declarations("output").flatMap(({ block }) => block.labels[0]?.text ?? []),
    member: (output) => shapeOfAttribute(child.module.find("output", output)?.attribute("value"), child),
  });
}

const knownShapes = new WeakMap<ModuleInstance, Map<Expression, Shape | undefined>>();

/** Worked out once, which also ends cycles. */
export function shapeOfAttribute(
  found: FileAttribute | undefined,
  instance: ModuleInstance,
): Shape | undefined {
  if (!found) return undefined;
  const { value } = found.attribute;
  const known = knownShapes.get(instance) ?? new Map<Expression, Shape | undefined>();
  knownShapes.set(instance, known);
  if (!known.has(value)) {
    known.set(value, undefined);
    known.set(value, shapeOf(value, { instance, bindings: new Map() }));
  }
  return known.get(value);
}

function shapeOfCall({ name, arguments: given }: Call, scope: ShapeScope): Shape | undefined {
  if (PASSING.has(name.text)) return firstShape(given, scope);
  const [first, key] = given;
  if (!first || !["one", "element", "lookup"].includes(name.text)) return undefined;
  return memberOf(shapeOf(first, scope), literalString(key));
}

/** Without a name, any member. */
function memberOf(shape: Shape | undefined, name: string | undefined): Shape | undefined {
  if (shape?.kind === "collection") return shape.element;
  if (shape?.kind === "release") return name === "metadata" || name === "postrender" ? SINGLE : undefined;
  if (shape?.kind !== "object") return undefined;
  return name === undefined ? shape.names.map(shape.member).find(Boolean) : shape.member(name);
}

function repeated(declaration: Declaration | undefined, shape: Shape): Shape | undefined {
  if (!declaration) return undefined;
  return repetitionOf(declaration) ? collectionOf(shape) : shape;
}

function collectionOf(element: Shape | undefined): Shape | undefined {
  return element && { kind: "collection", element };
}

function firstShape(nodes: readonly Expression[], scope: ShapeScope): Shape | undefined {
  return nodes.map((node) => shapeOf(node, scope)).find(Boolean);
}
