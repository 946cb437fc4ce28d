import { stringify } from "yaml";
import type { Chart } from "../../charts/chart.js";
import { type DefaultKey, defaultsOf, type KeyDescription } from "../../charts/defaults.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { formatPath } from "../../helm/values/tree.js";
import { codeBlock, inlineCode, plainLines, plainText } from "../../text/markdown.js";

const MAX_LINES_SHOWN = 20;
const MAX_KEYS_SHOWN = 12;
const MAX_INLINE_LENGTH = 60;

const TYPE_NAMES = new Map([
  ["object", "map"],
  ["array", "list"],
]);

/** What a chart says of one key, as completion and hover show it. */
export interface KeyFacts {
  readonly holds: "collection" | "scalar" | "unknown";
  /** Such as `boolean = true`. Empty when the chart tells neither type nor default. */
  readonly summary: string;
  /** Whether any of the chart's values files or schemas names the key. */
  readonly isDeclared: boolean;
  readonly markdown: string;
}

export function keyFacts(chart: Chart, path: ValuesPath): KeyFacts {
  const defaults = defaultsOf(chart);
  const key = defaults.at(path);
  const description = defaults.describe(path);
  const types = typesOf(key, description);
  const type = types.join(" or ");
  const inline = key && key.keys.size === 0 ? inlineDefault(key) : undefined;
  const { text, allowed, place } = description;
  const isDeclared = !!key || !!place || !!text || types.length > 0 || allowed.length > 0;
  const paragraphs = [
    inlineCode(formatPath(path)) + (type && `: ${plainText(type)}`),
    text && plainLines(firstLines(text)),
    allowed.length > 0 && `**One of:** ${allowed.map((value) => inlineCode(String(value))).join(", ")}`,
    key && describeDefault(key, inline),
    !isDeclared && "The chart's templates read this key. Its `values.yaml` does not list it.",
    `From the chart ${plainText(`${chart.metadata.name} ${chart.metadata.version}`.trim())}.`,
  ];
  const isCollection = types.some((each) => each === "map" || each === "list");
  return {
    holds: isCollection ? "collection" : types.length > 0 ? "scalar" : "unknown",
    summary: [type, inline].filter(Boolean).join(" = "),
    isDeclared,
    markdown: paragraphs.filter(Boolean).join("\n\n"),
  };
}

function typesOf(key: DefaultKey | undefined, { types }: KeyDescription): string[] {
  const named = types.filter((type) => type !== "null").map((type) => TYPE_NAMES.get(type) ?? type);
  if (named.length > 0 || !key) return named;
  if (key.keys.size > 0) return ["map"];
  if (key.value === null) return [];
  return [Array.isArray(key.value) ? "list" : (TYPE_NAMES.get(typeof key.value) ?? typeof key.value)];
}

function inlineDefault({ value }: DefaultKey): string | undefined {
  const json = JSON.stringify(value);
  return json.length <= MAX_INLINE_LENGTH ? json : undefined;
}

function describeDefault(key: DefaultKey, inline: string | undefined): string {
  if (inline !== undefined) return `**Default:** ${inlineCode(inline)}`;
  if (key.keys.size === 0) return `**Default:**\n\n${codeBlock(firstLines(stringify(key.value)), "yaml")}`;
  const names = [...key.keys.keys()];
  const more = names.length > MAX_KEYS_SHOWN ? ` and ${names.length - MAX_KEYS_SHOWN} more` : "";
  return `**Keys:** ${names.slice(0, MAX_KEYS_SHOWN).map(inlineCode).join(", ")}${more}`;
}

function firstLines(text: string): string {
  const lines = text.trimEnd().split("\n");
  return [...lines.slice(0, MAX_LINES_SHOWN), ...(lines.length > MAX_LINES_SHOWN ? ["…"] : [])].join("\n");
}
