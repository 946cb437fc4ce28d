import { isMap, isNode, isScalar, type Pair, parseDocument, type YAMLMap } from "yaml";
import { applyEdits } from "../../text/edit.js";
import { unicodeEscape } from "../../text/phrases.js";
import { lineStart, type Range } from "../../text/source.js";

/** A change to YAML text. The value goes between `before` and `after`. */
export interface Splice extends Range {
  readonly before: string;
  readonly after: string;
  /** The text that the change relies on, which must be literal. */
  readonly context: Range;
}

interface Step {
  readonly map: YAMLMap;
  readonly pair: Pair | undefined;
}

const PROBE = "probe";

/** Where to write the value for a path. Undefined unless that is sure to change nothing else. */
export function planSet(yaml: string, path: readonly string[]): Splice | undefined {
  const steps = stepsTo(yaml, path);
  const last = steps?.at(-1);
  if (!steps || !last) return undefined;
  const unit = indentUnit(yaml, steps);
  const splice = last.pair
    ? replaceValue(yaml, last.map, last.pair, path.slice(steps.length), unit)
    : addPair(yaml, last.map, steps.at(-2), path.slice(steps.length - 1), unit);
  if (!splice) return undefined;
  const edited = applyEdits(yaml, [{ ...splice, text: splice.before + PROBE + splice.after }]);
  return describe(read(edited)) === describe(withProbe(read(yaml), path)) ? splice : undefined;
}

/** The text to delete, with the keys that would be left empty, since a null removes the chart's defaults. */
export function planRemove(yaml: string, path: readonly string[]): Range[] | undefined {
  const steps = stepsTo(yaml, path);
  if (steps?.length !== path.length) return undefined;
  const ranges: Range[] = [];
  for (const [height, { map, pair }] of steps.toReversed().entries()) {
    const key = rangeOf(pair?.key);
    if (!key || map.flow || !/^ *$/.test(yaml.slice(lineStart(yaml, key.start), key.start))) return undefined;
    const end = height === 0 ? contentEnd(yaml, pair) : yaml.indexOf(":", key.end) + 1;
    const tail = /^[ \t]*(\r?\n|$)?/.exec(yaml.slice(end));
    const start = tail?.[1] === undefined ? key.start : lineStart(yaml, key.start);
    ranges.push({ start, end: end + (tail?.[0].length ?? 0) });
    if (map.items.length > 1) break;
  }
  const edited = applyEdits(
    yaml,
    ranges.map((range) => ({ ...range, text: "" })),
  );
  return describe(read(edited)) === describe(without(read(yaml), path)) ? ranges : undefined;
}

/** A string as a YAML 1.1 scalar, quoted unless it is plainly a word. */
export function formatYamlString(text: string): string {
  const isWord = /^[A-Za-z/][\w./-]*$/.test(text) && !/^(y|n|yes|no|on|off|true|false|null)$/i.test(text);
  if (isWord) return text;
  return JSON.stringify(text).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffc-\uffff]/g, unicodeEscape);
}

/** The maps on the way, as far as they go. */
function stepsTo(yaml: string, path: readonly string[]): Step[] | undefined {
  const document = parse(yaml);
  if (document.errors.length > 0) return undefined;
  const steps: Step[] = [];
  let node: unknown = document.contents;
  for (const name of path) {
    if (!isMap(node)) break;
    const pair = node.items.find(({ key }) => isScalar(key) && key.value === name);
    steps.push({ map: node, pair });
    node = pair?.value;
  }
  return steps;
}

function replaceValue(yaml: string, map: YAMLMap, pair: Pair, rest: readonly string[], unit: number) {
  const key = rangeOf(pair.key);
  const { value } = pair;
  const isEmpty = isScalar(value) ? value.value === null : isMap(value) && value.items.length === 0;
  if (!key || (rest.length > 0 && !isEmpty)) return undefined;
  const start = yaml.indexOf(":", key.end) + 1;
  const end = Math.max(contentEnd(yaml, pair), start);
  const context = { start: key.start, end: rest.length > 0 ? lineEnd(yaml, end) : start };
  if (map.flow || rest.length === 0) return { start, end, context, ...flowKeys(" ", rest) };
  // A comment after the old value stays on the key's line.
  const before = yaml.slice(end, context.end) + blockKeys(columnOf(yaml, key.start) + unit, unit, rest);
  return { start, end: context.end, context, before, after: "" };
}

function addPair(
  yaml: string,
  map: YAMLMap,
  parent: Step | undefined,
  keys: readonly string[],
  unit: number,
) {
  const first = rangeOf(map.items[0]?.key);
  if (!first) return parent?.pair && replaceValue(yaml, parent.map, parent.pair, keys, unit);
  const end = contentEnd(yaml, map.items.at(-1));
  if (map.flow) {
    const { before, after } = flowKeys("", keys.slice(1));
    return {
      start: end,
      end,
      context: first,
      before: `, ${formatYamlString(keys[0] ?? "")}: ${before}`,
      after,
    };
  }
  const start = lineEnd(yaml, end);
  return {
    start,
    end: start,
    context: first,
    before: blockKeys(columnOf(yaml, first.start), unit, keys),
    after: "",
  };
}

function blockKeys(column: number, unit: number, keys: readonly string[]): string {
  return `${keys.map((key, depth) => `\n${" ".repeat(column + depth * unit)}${formatYamlString(key)}:`).join("")} `;
}

function flowKeys(lead: string, keys: readonly string[]) {
  const before = lead + keys.map((key) => `{ ${formatYamlString(key)}: `).join("");
  return { before, after: " }".repeat(keys.length) };
}

function indentUnit(yaml: string, steps: readonly Step[]): number {
  const nested = steps[0]?.map.items.find(({ value }) => isMap(value) && !value.flow);
  const [outer, inner] = [rangeOf(nested?.key), rangeOf(nested?.value)];
  return outer && inner ? columnOf(yaml, inner.start) - columnOf(yaml, outer.start) : 2;
}

/** Where a pair's own text ends: a block collection's range runs on over the comments below it. */
function contentEnd(yaml: string, pair: Pair | undefined): number {
  const value = pair?.value;
  if (isMap(value) && !value.flow) return contentEnd(yaml, value.items.at(-1));
  const range = rangeOf(value) ?? rangeOf(pair?.key);
  return yaml.slice(0, range?.end).trimEnd().length;
}

function rangeOf(node: unknown): Range | undefined {
  return isNode(node) && node.range ? { start: node.range[0], end: node.range[1] } : undefined;
}

function lineEnd(yaml: string, offset: number): number {
  return offset + yaml.slice(offset).search(/\r?\n|$/);
}

function columnOf(yaml: string, offset: number): number {
  return offset - lineStart(yaml, offset);
}

function parse(yaml: string) {
  return parseDocument(yaml, { version: "1.1" });
}

/** The data, or else what is wrong with it. */
function read(yaml: string): unknown {
  const document = parse(yaml);
  try {
    return document.errors[0]?.message ?? document.toJS({ mapAsMap: true }) ?? new Map();
  } catch (error) {
    return String(error);
  }
}

function withProbe(data: unknown, [key, ...rest]: readonly string[]): unknown {
  if (key === undefined) return PROBE;
  const map = new Map<unknown, unknown>(data instanceof Map ? data : []);
  return map.set(key, withProbe(map.get(key), rest));
}

function without(data: unknown, [key, ...rest]: readonly string[]): Map<unknown, unknown> {
  const map = new Map<unknown, unknown>(data instanceof Map ? data : []);
  const inner = rest.length > 0 ? without(map.get(key), rest) : undefined;
  if (inner?.size) map.set(key, inner);
  else map.delete(key);
  return map;
}

function describe(data: unknown): string {
  return JSON.stringify(data, (_, value: unknown) => (value instanceof Map ? { map: [...value] } : value));
}
