import { formatYamlString } from "../../helm/edit/yaml-splice.js";
import type { ScalarNode, UnknownNode } from "../../helm/values/node.js";
import { unknownText } from "../../helm/values/print.js";
import { hasMark, Mark, MASK } from "../../terraform/values/marks.js";
import { escapeInvisible } from "../invisible.js";

export interface ValuesOptions {
  readonly showSensitive?: boolean | undefined;
}

/** What to show for a value: itself, the mask, or its text with expressions for the unknown parts. */
export function shownValue(node: ScalarNode | UnknownNode, options: ValuesOptions): ScalarNode["value"] {
  if (hasMark(node, Mark.sensitive) && !options.showSensitive) return MASK;
  return node.kind === "scalar" ? node.value : unknownText(node);
}

/** On one line, and the same value to YAML 1.1 and 1.2. */
export function inlineScalar(value: ScalarNode["value"]): string {
  // YAML 1.1 takes an exponent without a decimal point for a string.
  if (typeof value !== "string") return String(value).replace(/^(-?\d+)e/, "$1.0e");
  const needsNoQuotes = value === MASK || /^\$\{[\w.[\]"-]+\}$/.test(value);
  return needsNoQuotes ? value : escapeInvisible(formatYamlString(value));
}

/** Text of several lines as a `|` block, where that needs no indentation indicator and hides nothing. */
export function blockScalar(value: ScalarNode["value"]): { header: string; lines: string[] } | undefined {
  if (typeof value !== "string" || !/^\S.*\n./s.test(value) || /[ \n]\n$| \n| $/.test(value))
    return undefined;
  const lines = value.replace(/\n$/, "").split("\n");
  if (lines.some((line) => escapeInvisible(line) !== line)) return undefined;
  return { header: value.endsWith("\n") ? "|" : "|-", lines };
}
