import { Document, type Node, Pair, Scalar, YAMLMap, YAMLSeq } from "yaml";
import { hasMark, Mark, MASK } from "../../terraform/values/marks.js";
import { HOLE, type Text } from "../../terraform/values/text.js";
import type { UnknownValue } from "../../terraform/values/value.js";
import { truncated } from "../../text/phrases.js";
import { textOf } from "../../text/source.js";
import { parseYaml } from "../../text/yaml/parser.js";
import { YamlFault } from "../../text/yaml/syntax.js";
import type { UnknownNode, ValuesNode, ValuesPath } from "./node.js";

const MAX_EXPRESSION_LENGTH = 80;

export interface PrintOptions {
  /** Wraps the node in these keys and indexes. */
  readonly under?: ValuesPath;
  readonly showSensitive?: boolean;
}

/** YAML for people: unknown parts show their expression, and sensitive values are masked. */
export function printYaml(
  node: ValuesNode,
  { under = [], showSensitive = false }: PrintOptions = {},
): string {
  const document = new Document(undefined, { compat: "yaml-1.1" });
  document.contents = under.reduceRight(wrap, toYamlNode(node, showSensitive));
  return document.toString({ lineWidth: 0 });
}

/** Such as `${var.name}.example.com`. */
export function withExpressions(text: Text): string {
  return text.runs.map((run) => (run.hole ? `\${${expressionOf(run.hole)}}` : run.text)).join("");
}

/** The same for a value, without the quotes, escapes and indentation of the YAML that it was written in. */
export function unknownText({ text, input, from }: UnknownNode): string {
  const parsed = input.form === "document" && !from ? parseYaml(`${text.chars}\n`) : undefined;
  const root = parsed instanceof YamlFault || parsed?.rest ? undefined : parsed?.root;
  const parts = root?.kind === "scalar" ? root.text.split(HOLE) : [];
  const holes = text.holes.map((hole) => `\${${expressionOf(hole)}}`);
  if (parts.length !== holes.length + 1) return withExpressions(text);
  return parts.map((part, index) => part + (holes[index] ?? "")).join("");
}

function expressionOf({ reference, origin }: UnknownValue): string {
  if (!reference) return shortened(textOf(origin));
  const steps = reference.path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
  return reference.target.address + steps.join("");
}

function shortened(expression: string): string {
  return truncated(expression.replace(/\s+/g, " "), MAX_EXPRESSION_LENGTH);
}

function toYamlNode(node: ValuesNode, showSensitive: boolean): Node {
  if (node.kind === "map") {
    const map = new YAMLMap();
    for (const [key, member] of node.members)
      map.items.push(new Pair(new Scalar(key), toYamlNode(member.node, showSensitive)));
    return map;
  }
  if (node.kind === "list") {
    const list = new YAMLSeq();
    list.items = node.items.map((item) => toYamlNode(item, showSensitive));
    return list;
  }
  if (hasMark(node, Mark.sensitive) && !showSensitive) return new Scalar(MASK);
  return new Scalar(node.kind === "scalar" ? node.value : unknownText(node));
}

function wrap(inner: Node, step: string | number): Node {
  const collection = typeof step === "number" ? new YAMLSeq() : new YAMLMap();
  if (collection instanceof YAMLMap) collection.items.push(new Pair(new Scalar(step), inner));
  else collection.items.push(inner);
  if (typeof step === "number" && step > 0) inner.commentBefore = ` index ${step}`;
  return collection;
}
