import { RULES } from "../rules/index.js";
import { LEVELS, type SETTINGS } from "./config.js";

/** The JSON Schema of `.tfhelm.yaml`, for editors. `npm run docs` writes it to its file. */
export function configSchema(): object {
  const rules = RULES.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map(({ id, severity, docs }) => [
    id,
    {
      description: `${docs.what} Its usual severity is ${severity}.`,
      allOf: [{ $ref: "#/definitions/level" }],
    },
  ]);
  const properties: Record<(typeof SETTINGS)[number], object> = {
    rules: {
      description: "For each rule, off or the severity of all its findings.",
      type: ["object", "null"],
      properties: Object.fromEntries(rules),
      additionalProperties: false,
    },
    exclude: oneOrMore("Globs of files and folders to report nothing in. A folder covers all below it."),
    varFiles: oneOrMore("Variables files for root modules, relative to this file."),
    environments: oneOrMore(
      "Patterns for variables files, relative to each root module. What * matches is the environment's name.",
      { pattern: "\\*" },
    ),
    baseline: {
      description:
        "The file of accepted findings that tfhelm check --write-baseline wrote, relative to this file.",
      type: ["string", "null"],
    },
    offline: { description: "Forbids the network.", type: ["boolean", "null"] },
    mirrors: {
      description: "For a repository's URL, another URL or a folder to read its charts from.",
      type: ["object", "null"],
      additionalProperties: { type: "string" },
    },
  };
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "tfhelm configuration",
    type: ["object", "null"],
    properties,
    additionalProperties: false,
    // YAML 1.1 reads a bare `off` as false.
    definitions: { level: { enum: [...LEVELS, false] } },
  };
}

function oneOrMore(description: string, text: object = {}): object {
  return { description, type: ["array", "string", "null"], ...text, items: { type: "string", ...text } };
}
