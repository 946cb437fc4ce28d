import type { Body, Expression, HclFile, Loop, TemplatePart } from "../../server/src/hcl/ast.js";
import { parseHcl } from "../../server/src/hcl/parse.js";
import { SourceFile, type Range } from "../../server/src/text/source.js";

export function parse(text: string): HclFile {
  return parseHcl(new SourceFile("main.tf", text));
}

export function textAt({ source }: Pick<HclFile, "source">, { start, end }: Range): string {
  return source.text.slice(start, end);
}

/** A body on one line, attributes first. */
export function showBody({ attributes, blocks }: Body): string {
  return [
    ...attributes.map(({ name, value }) => `${name.text}=${show(value)}`),
    ...blocks.map(
      ({ type, labels, body }) =>
        `${[type, ...labels].map(({ text }) => text).join(" ")} {${showBody(body)}}`,
    ),
  ].join("; ");
}

/** An expression with its grouping made plain, `<…>` around interpolations and `?` for what is invalid. */
export function show(node: Expression): string {
  switch (node.kind) {
    case "literal":
      return String(node.value);
    case "template":
      return `'${showParts(node.parts)}'`;
    case "tuple":
      return `[${node.items.map(show).join(", ")}]`;
    case "object":
      return `{${node.items.map(({ key, value }) => `${show(key)}=${show(value)}`).join(", ")}}`;
    case "identifier":
      return node.name;
    case "get-attribute":
      return `${show(node.target)}.${node.name.text}`;
    case "index":
      return `${show(node.target)}[${show(node.key)}]`;
    case "splat":
      return `splat(${show(node.target)}, ${show(node.each)})`;
    case "splat-item":
      return "@";
    case "call":
      return `${node.name.text}(${node.arguments.map(show).join(", ")}${node.expandsLast ? "..." : ""})`;
    case "unary":
      return `(${node.operator}${show(node.operand)})`;
    case "binary":
      return `(${show(node.left)} ${node.operator} ${show(node.right)})`;
    case "conditional":
      return `(${show(node.condition)} ? ${show(node.whenTrue)} : ${show(node.whenFalse)})`;
    case "for": {
      const result = `${node.key ? `${show(node.key)} => ` : ""}${show(node.value)}${node.groups ? "..." : ""}`;
      return `for(${showLoop(node)}: ${result}${node.condition ? ` if ${show(node.condition)}` : ""})`;
    }
    case "parenthesized":
      return `paren(${show(node.inner)})`;
    case "invalid":
      return "?";
  }
}

function showParts(parts: readonly TemplatePart[]): string {
  return parts.map(showPart).join("");
}

function showPart(part: TemplatePart): string {
  switch (part.kind) {
    case "text":
      return part.text;
    case "interpolation":
      return `<${show(part.expression)}>`;
    case "template-if":
      return `<if ${show(part.condition)}|${showParts(part.whenTrue)}|${showParts(part.whenFalse)}>`;
    case "template-for":
      return `<for ${showLoop(part)}|${showParts(part.body)}>`;
  }
}

function showLoop({ keyName, valueName, collection }: Loop): string {
  return `${keyName ? `${keyName.text}, ` : ""}${valueName.text} in ${show(collection)}`;
}
