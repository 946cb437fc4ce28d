import { type Fields, isFields } from "../text/json.js";

/** Keywords that hold data, and ones whose keys are names. */
const DATA = new Set(["const", "default", "enum", "examples"]);
const NAMED = new Set(["$defs", "definitions", "dependencies", "patternProperties", "properties"]);
/** Ajv gives these a meaning that Helm's validators do not, or they would change what a pointer means. */
const DROPPED = new Set(["$anchor", "$async", "$id", "$schema", "id", "nullable"]);

/**
 * A draft 7 schema that accepts at least what the given one does in any draft. References that leave the
 * file accept anything, and the others start at `root`.
 */
export function lenientSchema(schema: Fields, root: string): Fields {
  const convert = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(convert);
    return isFields(part) ? lenientSchema(part, root) : part;
  };
  return Object.fromEntries(
    Object.entries(schema).flatMap(([keyword, value]): [string, unknown][] => {
      if (DATA.has(keyword)) return [[keyword, value]];
      if (DROPPED.has(keyword) || (keyword === "items" && "prefixItems" in schema)) return [];
      if (keyword === "$ref") return isLocal(value) ? [[keyword, root + value.slice(1)]] : [];
      // Where something accepts too much, these would reject too much.
      if ((keyword === "not" || keyword === "if") && /"\$ref":"[^#]/.test(JSON.stringify(value))) return [];
      if (keyword === "oneOf") return [["anyOf", convert(value)]];
      if (!NAMED.has(keyword) || !isFields(value)) return [[keyword, convert(value)]];
      return [
        [keyword, Object.fromEntries(Object.entries(value).map(([name, part]) => [name, convert(part)]))],
      ];
    }),
  );
}

function isLocal(reference: unknown): reference is string {
  return typeof reference === "string" && /^#(\/|$)/.test(reference);
}
