import type { Range } from "../text/source.js";
import { parseYaml } from "../text/yaml/parser.js";
import { isMergeKey, resolveScalar } from "../text/yaml/resolve.js";
import { MAX_NODES, YamlFault, type YamlMap, type YamlNode, type YamlScalar } from "../text/yaml/syntax.js";
import type { Chart } from "./chart.js";
import { FILE_TOO_LARGE, firstLimitIn, MAX_FILE_LENGTH, type PassedLimit } from "./passed-limit.js";

export const VALUES_FILE = "values.yaml";

export type PlainValue = string | number | boolean | null | readonly PlainValue[] | PlainMap;

interface PlainMap {
  readonly [key: string]: PlainValue;
}

/** One chart's own `values.yaml`. A file that is missing, passes a limit, or that Helm would refuse, has no keys. */
export interface ValuesFile {
  readonly text: string;
  readonly members: ReadonlyMap<string, WrittenValue>;
  /** Its values, with aliases expanded. */
  readonly size: number;
  readonly limit?: string | undefined;
}

const cache = new WeakMap<Chart, ValuesFile>();

export function readValuesFile(chart: Chart): ValuesFile {
  const file = cache.get(chart) ?? readAfresh(chart);
  cache.set(chart, file);
  return file;
}

/** Where there is one, the defaults of the chart are unknown, and not empty. */
export function valuesLimitIn(chart: Chart): PassedLimit | undefined {
  let size = 0;
  return firstLimitIn(chart, VALUES_FILE, (each) => {
    const file = readValuesFile(each);
    size += file.size;
    return file.limit ?? (size > MAX_NODES ? `${MAX_NODES} values in all the subcharts` : undefined);
  });
}

function readAfresh(chart: Chart): ValuesFile {
  const text = chart.files.get(VALUES_FILE)?.text() ?? "";
  const empty = (limit?: string): ValuesFile => ({
    text: limit ? "" : text,
    members: new Map(),
    size: 0,
    limit,
  });
  if (text.length > MAX_FILE_LENGTH) return empty(FILE_TOO_LARGE);
  const parsed = parseYaml(text);
  if (parsed instanceof YamlFault)
    return empty(parsed.code === "limit" ? parsed.message.replace(/^\D*/, "") : undefined);
  if (parsed.root.kind !== "map") return empty();
  const size = sizeOf(parsed.root, new Map());
  if (size > MAX_NODES) return empty(`${MAX_NODES} values, with aliases expanded`);
  const members = membersOf(chart, parsed.root);
  // Istio's profile template lifts the keys of this wrapper to the root, where users set them.
  const hasProfiles = chart.files.has("templates/zzz_profile.yaml");
  const wrapper = ["_internal_defaults_do_not_set", ...(hasProfiles ? ["defaults"] : [])].find((name) =>
    members.has(name),
  );
  if (wrapper === undefined) return { text, members, size };
  const wrapped = members.get(wrapper)?.members ?? [];
  members.delete(wrapper);
  return { text, members: new Map([...wrapped, ...members]), size };
}

/** A key of a `values.yaml` with its value. */
export class WrittenValue {
  readonly node: YamlNode;
  #members: ReadonlyMap<string, WrittenValue> | undefined;

  constructor(
    readonly chart: Chart,
    readonly key: Range,
    node: YamlNode,
  ) {
    this.node = targetOf(node);
  }

  /** Undefined unless the value is a map. */
  get members(): ReadonlyMap<string, WrittenValue> | undefined {
    return this.node.kind === "map" ? (this.#members ??= membersOf(this.chart, this.node)) : undefined;
  }

  get items(): WrittenValue[] {
    const items = this.node.kind === "list" ? this.node.items : [];
    return items.map((item) => new WrittenValue(this.chart, this.key, item));
  }

  plain(): PlainValue {
    if (this.node.kind === "scalar") return plainScalar(this.node);
    if (!this.members) return this.items.map((item) => item.plain());
    return Object.fromEntries(Array.from(this.members, ([name, member]) => [name, member.plain()]));
  }
}

function membersOf(chart: Chart, map: YamlMap): Map<string, WrittenValue> {
  const members = new Map<string, WrittenValue>();
  for (const { key, value } of map.pairs) {
    const name = targetOf(key);
    if (isMergeKey(key)) {
      const sources = (value.kind === "list" ? value.items.toReversed() : [value]).map(targetOf);
      const merged = sources.flatMap((source) =>
        source.kind === "map" ? [...membersOf(chart, source)] : [],
      );
      for (const [inner, member] of merged) members.set(inner, member);
    } else if (name.kind === "scalar") {
      const range = { start: key.start, end: key.end };
      members.set(String(plainScalar(name)), new WrittenValue(chart, range, value));
    }
  }
  return members;
}

function targetOf(node: YamlNode): YamlNode {
  return node.kind === "alias" ? targetOf(node.target) : node;
}

function plainScalar(node: YamlScalar): string | number | boolean | null {
  try {
    const value = resolveScalar(node);
    return typeof value === "bigint" ? Number(value) : value;
  } catch (error) {
    if (error instanceof YamlFault) return node.text;
    throw error;
  }
}

function sizeOf(written: YamlNode, sizes: Map<YamlNode, number>): number {
  const node = targetOf(written);
  if (node.kind !== "map" && node.kind !== "list") return 1;
  const children = node.kind === "list" ? node.items : node.pairs.map(({ value }) => value);
  const size = sizes.get(node) ?? children.reduce((sum, child) => sum + sizeOf(child, sizes), 1);
  sizes.set(node, size);
  return size;
}
