import { asFields, asList, type Fields, isFields } from "../text/json.js";
import type { Chart } from "./chart.js";
import { referredTo } from "./json-pointer.js";
import { readSchemaFile } from "./schema-file.js";

/** What `values.schema.json` says of a key. All is empty where it says nothing. */
export interface KeySchema {
  readonly description: string | undefined;
  /** JSON Schema's names: "string", "integer", "object". */
  readonly types: readonly string[];
  /** The values that `enum` and `const` name. Another branch of the schema may allow more. */
  readonly allowed: readonly (string | number | boolean)[];
  /** The keys that it names inside this one. */
  readonly properties: readonly string[];
}

export function schemaAt(chart: Chart, path: readonly (string | number)[]): KeySchema {
  const { root = {} } = readSchemaFile(chart);
  let schemas = withBranches([root], root);
  for (const step of path) {
    schemas = withBranches(
      schemas.map((schema) => childOf(schema, step)),
      root,
    );
  }
  const gather = (read: (schema: Fields) => unknown) => [...new Set(schemas.flatMap(read))];
  return {
    description: gather((schema) => schema["description"]).find(isText),
    types: gather((schema) => schema["type"]).filter(isText),
    allowed: gather((schema) => schema["enum"] ?? schema["const"]).filter(
      (value) => typeof value === "string" || typeof value === "number" || typeof value === "boolean",
    ),
    properties: gather((schema) => Object.keys(asFields(schema["properties"]))).filter(isText),
  };
}

function childOf(schema: Fields, step: string | number): unknown {
  if (typeof step === "number") return schema["items"];
  const properties = asFields(schema["properties"]);
  return Object.hasOwn(properties, step) ? properties[step] : schema["additionalProperties"];
}

/** Adds what the schemas refer to within the file, and their alternatives. */
function withBranches(schemas: readonly unknown[], root: Fields): Fields[] {
  const found = new Set(schemas.filter(isFields));
  for (const schema of found) {
    const branches = ["allOf", "anyOf", "oneOf"].flatMap((keyword) => asList(schema[keyword]));
    for (const each of [referredTo(schema["$ref"], root), ...branches]) if (isFields(each)) found.add(each);
  }
  return [...found];
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}
