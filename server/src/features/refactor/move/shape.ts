import type { Call, Expression, Template } from "../../../hcl/ast.js";
import { descendants, traversalNames } from "../../../hcl/query.js";
import { guessType } from "../../../helm/set/name.js";
import { evaluate } from "../../../terraform/evaluate/evaluate.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { toText } from "../../../terraform/values/convert.js";
import { hasMark, Mark } from "../../../terraform/values/marks.js";
import type { Value } from "../../../terraform/values/value.js";
import type { SourceFile } from "../../../text/source.js";
import { declaredKind } from "./declared-kind.js";

/** What holds for each value that an expression can have. None of them has a comma, backslash or leading brace. */
export interface Shape {
  readonly type: "string" | "number" | "bool";
  /** What Helm's guess makes of it. */
  readonly reads: "text" | "integer" | "boolean" | "unsure";
}

export interface Place {
  readonly file: SourceFile;
  readonly resource: ResourceInstance;
  /** The locals that led here. */
  readonly through: readonly string[];
}

/** A document makes each number a float, and a template prints a float from here on as `1e+06`. */
const FIRST_LARGE_INTEGER = 1_000_000n;

const MAX_LOCALS_FOLLOWED = 8;
const TEXT: Shape = { type: "string", reads: "text" };
const BOOLEAN: Shape = { type: "bool", reads: "boolean" };
const INTEGER: Shape = { type: "number", reads: "integer" };

/** Names of attributes and variables that hold one name, address or path. */
const TEXT_NAME =
  /(^|_)(arn|name|namespace|region|location|zone|endpoint|host|hostname|fqdn|domain|url|email|ip|address|cidr|cidr_block|bucket|repository|registry|issuer|self_link|class|project|(vpc|subnet|group|zone|client|tenant|subscription|principal|object|project|system)_id)$/;
/** These can be all digits. */
const IDENTIFIER_NAME = /(^|_)(id|number|version|tag)$/;
/** Resources whose `id` has letters. */
const TEXT_ID_OWNER =
  /^(aws_(vpc|subnet|security_group|eks_cluster|s3_bucket|efs_\w+|route53_zone)|azurerm_\w+)$/;
const SMALL_INTEGER_NAME = /(^|_)(replicas?|count|port)$/;
const DIGESTS = /^(file)?(md5|sha1|sha256|sha512|base64sha256)$/;

/** Undefined when the `set` grammar may find something to act on in the value. */
export function shapeOf(node: Expression, place: Place): Shape | undefined {
  switch (node.kind) {
    case "literal":
      return shapeOfKnown(valueOf(node, place));
    case "parenthesized":
      return shapeOf(node.inner, place);
    case "template":
      return shapeOfTemplate(node, place, (text) => (/[\\,]/.test(text) ? undefined : text));
    case "conditional":
      return common([node.whenTrue, node.whenFalse], place);
    case "unary":
      return node.operator === "!" ? BOOLEAN : shapeOfConstant(node, place);
    case "binary":
      return /^[-+*/%]$/.test(node.operator) ? shapeOfConstant(node, place) : BOOLEAN;
    case "call":
      return shapeOfCall(node, place) ?? shapeOfConstant(node, place);
    case "get-attribute":
    case "index":
      return shapeOfReference(node, place);
    default:
      return undefined;
  }
}

/** `read` gives what Helm makes of a stretch of literal text, or undefined to refuse it. */
export function shapeOfTemplate(
  node: Template,
  place: Place,
  read: (text: string) => string | undefined,
): Shape | undefined {
  const pieces = piecesOf(node);
  const [first] = pieces ?? [];
  if (!pieces || (typeof first === "string" && first.startsWith("{"))) return undefined;
  if (pieces.length === 1 && typeof first === "object") return shapeOf(first, place);
  let sample = "";
  for (const piece of pieces) {
    const shape = typeof piece === "string" ? undefined : shapeOf(piece, place);
    const text = typeof piece === "string" ? read(piece) : shape && (shape.reads === "text" ? "x" : "1");
    if (text === undefined) return undefined;
    sample += text;
  }
  if (pieces.every((piece) => typeof piece === "string")) return { type: "string", reads: readingOf(sample) };
  return /[^\dtruefalsn+-]|.[+-]/i.test(sample) ? TEXT : { type: "string", reads: "unsure" };
}

/** Whole stretches of text, and the expressions between them. Undefined with directives. */
export function piecesOf({ parts }: Template): (string | Expression)[] | undefined {
  const pieces: (string | Expression)[] = [];
  for (const part of parts) {
    const last = pieces.at(-1);
    if (part.kind === "interpolation") pieces.push(part.expression);
    else if (part.kind !== "text") return undefined;
    else if (typeof last === "string") pieces[pieces.length - 1] = last + part.text;
    else pieces.push(part.text);
  }
  return pieces;
}

function shapeOfCall(node: Call, place: Place): Shape | undefined {
  const name = node.name.text;
  if (DIGESTS.test(name)) return TEXT;
  if (["contains", "can", "startswith", "endswith", "alltrue", "anytrue"].includes(name)) return BOOLEAN;
  if (name === "length") return INTEGER;
  if (node.expandsLast || !["tostring", "lower", "coalesce"].includes(name)) return undefined;
  const shape = common(node.arguments, place);
  return shape && name !== "coalesce" ? { ...shape, type: "string" } : shape;
}

function shapeOfReference(node: Expression, place: Place): Shape | undefined {
  const [root, name = ""] = traversalNames(node);
  const { resource, through } = place;
  const isWholeLocal = root === "local" && node.kind === "get-attribute" && node.target.kind === "identifier";
  if (isWholeLocal) {
    const local = resource.instance.module.local(name);
    if (!local || through.length >= MAX_LOCALS_FOLLOWED) return undefined;
    return shapeOf(local.attribute.value, { resource, file: local.file, through: [...through, name] });
  }
  if (isConstant(node, place)) return shapeOfKnown(valueOf(node, place));

  const value = valueOf(node, place);
  const known = shapeOfKnown(value);
  const isOpen = value.kind === "unknown" || (value.kind === "string" && !value.text.isKnown);
  const spoilt = value.kind === "string" && /[\\,]|^\{/.test(value.text.chars);
  if ((!known && !isOpen) || spoilt) return undefined;
  const declared = root === "var" ? declaredKind(node, resource.instance) : undefined;
  // A caller can give a variable without a type anything.
  if (root === "var" && !declared && !TEXT_NAME.test(lastName(node))) return undefined;
  const type = declared ?? known?.type;
  if (type === "bool") return BOOLEAN;
  if (type === "number") {
    const isSmall = known ? known.reads === "integer" : SMALL_INTEGER_NAME.test(lastName(node));
    return isSmall ? INTEGER : { type, reads: "unsure" };
  }
  if (known && known.reads !== "text") return { type: "string", reads: "unsure" };
  if (TEXT_NAME.test(lastName(node))) return TEXT;
  const owner = (root === "data" ? name : root) ?? "";
  if (lastName(node) === "id" && TEXT_ID_OWNER.test(owner)) return TEXT;
  if (IDENTIFIER_NAME.test(lastName(node))) return { type: "string", reads: "unsure" };
  // A word in a `string` variable shows what kind of thing it holds, and an empty default does not.
  return declared && known && !hasMark(value, Mark.placeholder) && toText(value)?.length ? TEXT : undefined;
}

function lastName(node: Expression): string {
  if (node.kind !== "get-attribute") return "";
  return node.name.text.replace(/(?<=[a-z])(?=[A-Z])|-/g, "_").toLowerCase();
}

function common(nodes: readonly Expression[], place: Place): Shape | undefined {
  const [first, ...others] = nodes.map((node) => shapeOf(node, place));
  return others.reduce(
    (a, b) =>
      a &&
      b && { type: a.type === b.type ? a.type : "string", reads: a.reads === b.reads ? a.reads : "unsure" },
    first,
  );
}

function shapeOfConstant(node: Expression, place: Place): Shape | undefined {
  return isConstant(node, place) ? shapeOfKnown(valueOf(node, place)) : undefined;
}

/** Made of literals alone, here and in the locals that it reads. */
function isConstant(node: Expression, place: Place): boolean {
  const { resource, through } = place;
  return [...descendants(node)].every((part) => {
    if (part.kind === "call") return !/file/.test(part.name.text);
    if ((part.kind !== "get-attribute" && part.kind !== "index") || part.target.kind !== "identifier")
      return true;
    const name = part.kind === "get-attribute" && part.target.name === "local" ? part.name.text : "";
    const local = resource.instance.module.local(name);
    if (!local || through.includes(name) || through.length >= MAX_LOCALS_FOLLOWED) return false;
    return isConstant(local.attribute.value, { resource, file: local.file, through: [...through, name] });
  });
}

function shapeOfKnown(value: Value): Shape | undefined {
  if (value.kind !== "string" && value.kind !== "number" && value.kind !== "bool") return undefined;
  const text = toText(value);
  if (!text?.isKnown || /[\\,]|^\{/.test(text.chars)) return undefined;
  return { type: value.kind, reads: readingOf(text.chars) };
}

function readingOf(text: string): Shape["reads"] {
  const guess = guessType(text);
  if (typeof guess === "string") return "text";
  // `tobool` and `tonumber` take only the usual spelling.
  if (guess === null || String(guess) !== text) return "unsure";
  if (typeof guess === "boolean") return "boolean";
  return isSmallInteger(guess) ? "integer" : "unsure";
}

export function isSmallInteger(integer: bigint): boolean {
  return -FIRST_LARGE_INTEGER < integer && integer < FIRST_LARGE_INTEGER;
}

function valueOf(node: Expression, { file, resource }: Place): Value {
  return evaluate(node, file, resource.scope);
}
