import { asFields, isFields } from "../../text/json.js";
import { parseYaml } from "../../text/yaml/parser.js";
import { isMergeKey } from "../../text/yaml/resolve.js";
import { YamlFault, type YamlNode } from "../../text/yaml/syntax.js";
import type { Chart } from "../chart.js";
import { readValuesFile } from "../defaults-file.js";
import { asText } from "../format/plain-yaml.js";
import type { ReadNode } from "./read-node.js";

/** The default values of a chart and its subcharts, with every scalar as text. Parsed only when needed, as that is slow. */
export class Defaults {
  private readonly sources = new Map<ReadNode, string>();
  private readonly values = new Map<ReadNode, readonly unknown[]>();
  private readonly templateTexts = new Map<ReadNode, readonly string[]>();
  private hasTemplateText = false;

  add(root: ReadNode, chart: Chart): void {
    const source = readValuesFile(chart).text;
    this.sources.set(root, source);
    this.hasTemplateText ||= source.includes("{{");
  }

  /** What each chart that has a say gives at the node, the strongest first. */
  at(node: ReadNode): readonly unknown[] {
    let values = this.values.get(node);
    if (!values) {
      const inherited = node.parent
        ? this.at(node.parent).flatMap((outer) => stepInto(outer, node.name))
        : [];
      const source = this.sources.get(node);
      values = source === undefined ? inherited : [...inherited, parseLeniently(source)];
      this.values.set(node, values);
    }
    return values;
  }

  /** Helm may drop keys whose default is null, so those do not count. */
  isFilledMap(node: ReadNode): boolean {
    const maps = node.path() ? this.at(node).filter((value) => !(value instanceof UnparsedDefaults)) : [];
    return maps.some((map) =>
      Object.values(asFields(map)).some((value) => typeof value === "object" || asText(value)),
    );
  }

  /** The strings at or below the node that `tpl` would expand. */
  templateTextsAt(node: ReadNode): readonly string[] {
    if (!this.hasTemplateText) return [];
    let texts = this.templateTexts.get(node);
    if (!texts) this.templateTexts.set(node, (texts = templateTextsIn(this.at(node))));
    return texts;
  }
}

function parseLeniently(source: string): unknown {
  const parsed = parseYaml(source);
  // As one string, it stands for every default.
  return parsed instanceof YamlFault ? new UnparsedDefaults(source) : withTextScalars(parsed.root, new Map());
}

/** Aliases share what they stand for. */
function withTextScalars(node: YamlNode, known: Map<YamlNode, unknown>): unknown {
  if (node.kind === "scalar") return node.text;
  if (node.kind === "list") return node.items.map((item) => withTextScalars(item, known));
  if (node.kind === "alias") {
    if (!known.has(node.target)) known.set(node.target, withTextScalars(node.target, known));
    return known.get(node.target);
  }
  const members = node.pairs.flatMap(({ key, value }) => {
    const member = withTextScalars(value, known);
    if (!isMergeKey(key)) return [[asText(withTextScalars(key, known)) ?? "null", member] as const];
    return [member]
      .flat()
      .toReversed()
      .flatMap((merged) => Object.entries(asFields(merged)));
  });
  return Object.fromEntries(members);
}

class UnparsedDefaults {
  constructor(readonly source: string) {}
}

function stepInto(value: unknown, name: string | undefined): unknown[] {
  if (value instanceof UnparsedDefaults) return [value, value.source];
  if (typeof value !== "object" || value === null) return [];
  if (name === undefined) return Object.entries(value).flat();
  return isFields(value) && Object.hasOwn(value, name) ? [value[name]] : [];
}

function templateTextsIn(values: readonly unknown[]): string[] {
  // A set, because anchors may make a value hold itself.
  const found = new Set(values);
  for (const value of found) for (const inner of stepInto(value, undefined)) found.add(inner);
  return [...found].flatMap((value) => (typeof value === "string" && value.includes("{{") ? [value] : []));
}
