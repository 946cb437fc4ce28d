import { formatSetName } from "../../helm/set/name.js";
import { maskSecrets } from "../../helm/values/mask.js";
import type { MapNode, UnknownNode, ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { withExpressions } from "../../helm/values/print.js";
import { hasMark, Mark, MASK } from "../../terraform/values/marks.js";
import { Text } from "../../terraform/values/text.js";
import { unicodeEscape } from "../../text/phrases.js";

export const SENSITIVE = "SENSITIVE";
export const UNKNOWN_PREFIX = "UNKNOWN-";

/** A release's values in the form that `helm template` takes. */
export interface HelmInput {
  /** For standard input, so that no secret is on a command line or on disk. */
  readonly json: string;
  /** `--set` arguments. A values file would turn the integers of `set` into floats, which templates print differently. */
  readonly integers: readonly string[];
  /** The values that placeholders stand for. */
  readonly unknown: readonly ValuesPath[];
  readonly sensitive: readonly ValuesPath[];
  /** Unknown lists and maps, for which no text can stand. */
  readonly omitted: readonly ValuesPath[];
}

export function helmInput(values: MapNode, showSensitive: boolean): HelmInput {
  const integers: string[] = [];
  const unknown: ValuesPath[] = [];
  const sensitive: ValuesPath[] = [];
  const omitted: ValuesPath[] = [];

  const convert = (node: ValuesNode, path: ValuesPath): unknown => {
    if (node.kind === "list") return node.items.map((item, index) => convert(item, [...path, index]));
    if (node.kind === "map") {
      return Object.fromEntries(
        [...node.members].map(([key, member]) => [key, convert(member.node, [...path, key])]),
      );
    }
    const isSecret = hasMark(node, Mark.sensitive);
    if (node.kind === "unknown") {
      const isOmitted = isCollection(node);
      (isOmitted ? omitted : isSecret ? sensitive : unknown).push(path);
      return isOmitted ? undefined : isSecret ? SENSITIVE : withPlaceholders(node.text);
    }
    if (isSecret && node.value === MASK) {
      sensitive.push(path);
      return SENSITIVE;
    }
    if (typeof node.value !== "bigint") return node.value;
    if (!isSecret) integers.push(`${formatSetName(path)}=${node.value}`);
    return Number(node.value);
  };

  const plain = convert(showSensitive ? values : maskSecrets(values), []);
  // JSON leaves these raw, but Helm reads its input as YAML, where they are line breaks or invalid.
  const json = JSON.stringify(plain).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, unicodeEscape);
  return { json, integers, unknown, sensitive, omitted };
}

/** Each unknown part as a word that is harmless in YAML, such as `UNKNOWN-var.domain`. */
function withPlaceholders({ runs }: Text): string {
  const word = (expression: string): string => expression.replace(/[^\w.]+/g, "-").replace(/^-|-$/g, "");
  return runs
    .map((run) => (run.hole ? UNKNOWN_PREFIX + word(withExpressions(new Text([run]))) : run.text))
    .join("");
}

function isCollection({ text, holes: [hole], input }: UnknownNode): boolean {
  if (input.form === "entry") return input.kind === "set_list" && input.value.kind === "unknown";
  const kinds = [hole?.type?.kind, ...(hole?.alternatives ?? []).map(({ kind }) => kind)];
  return (
    text.length === 1 &&
    kinds.some((kind) => kind && ["list", "set", "tuple", "map", "object"].includes(kind))
  );
}
