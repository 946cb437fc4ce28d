import { asFields, asList, type Fields, isFields, tryParseJson } from "../text/json.js";
import type { Chart } from "./chart.js";
import { referredTo } from "./json-pointer.js";
import { FILE_TOO_LARGE, MAX_FILE_LENGTH } from "./passed-limit.js";

export const SCHEMA_FILE = "values.schema.json";

/** The validator turns each into code. */
export const MAX_SCHEMA_OBJECTS = 5000;
/** Compiling takes time by the square of their number. */
export const MAX_SCHEMA_PATTERNS = 500;
export const MAX_SCHEMA_DEPTH = 200;

/** One chart's own `values.schema.json`. */
export interface SchemaFile {
  /** Undefined when it is missing, is not a JSON object, or passes a limit. */
  readonly root?: Fields;
  readonly limit?: string;
}

const cache = new WeakMap<Chart, SchemaFile>();

export function readSchemaFile(chart: Chart): SchemaFile {
  const file = cache.get(chart) ?? readAfresh(chart.files.get(SCHEMA_FILE)?.text() ?? "");
  cache.set(chart, file);
  return file;
}

function readAfresh(text: string): SchemaFile {
  if (text.length > MAX_FILE_LENGTH) return { limit: FILE_TOO_LARGE };
  const root = text && tryParseJson(text);
  if (!isFields(root)) return {};
  const limit = limitPassedBy(root);
  return limit ? { limit } : { root };
}

function limitPassedBy(root: Fields): string | undefined {
  const tooDeep = `${MAX_SCHEMA_DEPTH} levels of nesting`;
  const tooMany = `${MAX_SCHEMA_OBJECTS} objects in a schema`;
  const objects: Fields[] = [];
  let level: readonly object[] = [root];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth === MAX_SCHEMA_DEPTH) return tooDeep;
    for (const each of level) if (isFields(each) && objects.push(each) > MAX_SCHEMA_OBJECTS) return tooMany;
    level = level.flatMap((each) => Object.values(each).filter(isNested));
  }
  const patterns = objects.flatMap(({ pattern, patternProperties }) => [
    ...(typeof pattern === "string" ? [pattern] : []),
    ...Object.keys(asFields(patternProperties)),
  ]);
  if (new Set(patterns).size > MAX_SCHEMA_PATTERNS) return `${MAX_SCHEMA_PATTERNS} patterns in a schema`;

  // References let a few objects stand for any number of checks of one value.
  const counts = new Map<Fields, number>();
  const checksOf = (schema: unknown, depth: number): number => {
    if (!isFields(schema)) return 0;
    const known = counts.get(schema);
    if (known !== undefined || depth > MAX_SCHEMA_DEPTH) return known ?? Infinity;
    counts.set(schema, 1);
    const count = branchesOf(schema, root).reduce<number>((sum, each) => sum + checksOf(each, depth + 1), 1);
    counts.set(schema, count);
    return count;
  };
  return objects.some((schema) => checksOf(schema, 0) > MAX_SCHEMA_OBJECTS) ? tooMany : undefined;
}

function isNested(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** The other schemas that describe the same value. */
export function branchesOf(schema: Fields, root: Fields): unknown[] {
  return [
    ...[schema["allOf"], schema["anyOf"], schema["oneOf"]].flatMap(asList),
    schema["if"],
    schema["then"],
    schema["else"],
    referredTo(schema["$ref"], root),
  ];
}
