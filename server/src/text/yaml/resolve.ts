import { YamlFault, type YamlNode, type YamlScalar } from "./syntax.js";

/** Integers are `bigint` and floats are `number`, since keys and tags tell them apart. */
export type Resolved = string | bigint | number | boolean | null;

export function resolveScalar(node: YamlScalar): Resolved {
  const { text, tag, style } = node;
  if (tag === undefined) return style === "plain" ? resolvePlain(text) : text;
  const refuse = () => new YamlFault(`this value does not fit its ${tag} tag`, node.start, node);
  if (tag === "!!binary") {
    const encoded = text.replace(/[\r\n]/g, "");
    if (encoded.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(encoded)) throw refuse();
    return Buffer.from(encoded, "base64").toString();
  }
  if (tag === "!!timestamp" && !/^\d{4}-\d\d?-\d/.test(text)) throw refuse();
  const types = TAG_TYPES.get(tag);
  if (!types) return text;
  const value = resolvePlain(text);
  if (!types.includes(typeof value)) throw refuse();
  return tag === "!!float" ? Number(value) : value;
}

const TAG_TYPES = new Map([
  ["!!null", ["object"]],
  ["!!bool", ["boolean"]],
  ["!!int", ["bigint"]],
  ["!!float", ["bigint", "number"]],
]);

const spellings = (words: string, value: boolean | number | null) =>
  words.split(" ").map((word) => [word, value] as const);

const WORDS = new Map([
  ...spellings("y Y yes Yes YES true True TRUE on On ON", true),
  ...spellings("n N no No NO false False FALSE off Off OFF", false),
  ...spellings(" ~ null Null NULL", null),
  ...spellings(".nan .NaN .NAN", NaN),
  ...spellings(".inf .Inf .INF +.inf +.Inf +.INF", Infinity),
  ...spellings("-.inf -.Inf -.INF", -Infinity),
]);

/** The boolean, null, infinity or NaN that a word stands for, to Helm and to Terraform alike. */
export function resolveWord(text: string): boolean | number | null | undefined {
  return WORDS.get(text);
}

/** What Helm makes of unquoted text. */
export function resolvePlain(text: string): Resolved {
  const word = resolveWord(text);
  if (word !== undefined) return word;
  if (!/^(?:[-+\d]|\.\d+(?:_\d+)*(?:[eE][-+]?\d+(?:_\d+)*)?$)/.test(text)) return text;
  const digits = text.replaceAll("_", "");
  const integer = parseInteger(digits);
  if (integer !== undefined) return integer;
  const isFloat =
    /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/.test(digits) && Number.isFinite(Number(digits));
  return isFloat ? Number(digits) : text;
}

function parseInteger(digits: string): bigint | undefined {
  // Go's library also takes a sign after `0b`.
  const [, sign, body] =
    /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|[1-9]\d*|0)$/i.exec(digits.replace(/^0b([-+])/, "$10b")) ?? [];
  if (body === undefined) return undefined;
  const size = BigInt(body.replace(/^0(?=\d)/, "0o"));
  const integer = sign === "-" ? -size : size;
  const fits = (sign ? BigInt.asIntN(64, integer) : BigInt.asUintN(64, integer)) === integer;
  return fits ? integer : undefined;
}

/** The key in JSON, or undefined where the conversion fails. */
export function resolveKey(node: YamlScalar): string | undefined {
  const value = resolveScalar(node);
  if (value === null || (typeof value === "bigint" && BigInt.asIntN(64, value) !== value)) return undefined;
  return typeof value === "number" ? formatFloatKey(Math.fround(value)) : String(value);
}

/** Go's `%g` for a 32-bit float: the shortest digits that read back as it. */
function formatFloatKey(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? ".nan" : value > 0 ? ".inf" : "-.inf";
  if (Object.is(value, -0)) return "-0";
  let precision = 1;
  while (Math.fround(Number(value.toPrecision(precision))) !== value) precision++;
  const shortest = Number(value.toPrecision(precision));
  const scientific = shortest.toExponential();
  const exponent = Number(scientific.slice(scientific.indexOf("e") + 1));
  return exponent < -4 || exponent >= 6 ? scientific.replace(/(?<=e[-+])\d$/, "0$&") : String(shortest);
}

export function isMergeKey(node: YamlNode): boolean {
  if (node.kind !== "scalar" || node.text !== "<<") return false;
  return node.tag === undefined ? node.style === "plain" : node.tag === "!" || node.tag === "!!merge";
}
