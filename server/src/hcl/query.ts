import type {
  Attribute,
  Block,
  Body,
  Expression,
  ObjectExpression,
  ObjectItem,
  TemplatePart,
} from "./ast.js";

export function findAttribute(body: Body, name: string): Attribute | undefined {
  return body.attributes.find((attribute) => attribute.name.text === name);
}

export function findBlocks(body: Body, type: string): Block[] {
  return body.blocks.filter((block) => block.type.text === type);
}

export function findItem(object: ObjectExpression, name: string): ObjectItem | undefined {
  return object.items.findLast((item) => keyName(item.key) === name);
}

/** The name that an object key has without evaluation. */
export function keyName(key: Expression): string | undefined {
  return key.kind === "identifier" ? key.name : literalString(key);
}

/** The text of a string that has no interpolation. */
export function literalString(expression: Expression | undefined): string | undefined {
  if (expression?.kind !== "template") return undefined;
  let text = "";
  for (const part of expression.parts) {
    if (part.kind !== "text") return undefined;
    text += part.text;
  }
  return text;
}

/** The leading names of a traversal: `["a", "b"]` for `a.b[0].c`. Empty for any other expression. */
export function traversalNames(expression: Expression): string[] {
  const names: string[] = [];
  for (let node = expression; ; node = node.target) {
    if (node.kind === "identifier") return [node.name, ...names];
    if (node.kind === "get-attribute") names.unshift(node.name.text);
    else if (node.kind === "index" || node.kind === "splat") names.length = 0;
    else return [];
  }
}

/** An expression and all inside it, each before its children. */
export function* descendants(root: Expression): Generator<Expression> {
  const pending = [root];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    for (const child of childrenOf(next).toReversed()) pending.push(child);
  }
}

/** The attributes of a body and of its nested blocks. */
export function allAttributes(body: Body): Attribute[] {
  return [...body.attributes, ...body.blocks.flatMap((block) => allAttributes(block.body))];
}

export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.kind) {
    case "template":
      return expression.parts.flatMap(expressionsInPart);
    case "tuple":
      return expression.items;
    case "object":
      return expression.items.flatMap(({ key, value }) =>
        key.kind === "identifier" ? [value] : [key, value],
      );
    case "get-attribute":
      return [expression.target];
    case "index":
      return [expression.target, expression.key];
    case "splat":
      return [expression.target, expression.each];
    case "call":
      return expression.arguments;
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "conditional":
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case "for":
      return [expression.collection, expression.key, expression.value, expression.condition].filter(
        (child) => child !== undefined,
      );
    case "parenthesized":
      return [expression.inner];
    default:
      return [];
  }
}

function expressionsInPart(part: TemplatePart): Expression[] {
  switch (part.kind) {
    case "text":
      return [];
    case "interpolation":
      return [part.expression];
    case "template-if":
      return [part.condition, ...[...part.whenTrue, ...part.whenFalse].flatMap(expressionsInPart)];
    case "template-for":
      return [part.collection, ...part.body.flatMap(expressionsInPart)];
  }
}
