import type * as AjvModule from "ajv";
import type { RE2JS } from "re2js";
import { loadRe2 } from "../terraform/functions/regex-re2.cjs";
import { asFields, asList, type Fields } from "../text/json.js";
import type { Chart } from "./chart.js";
import type { Steps } from "./format/steps.js";
import { loadAjv } from "./schema-ajv.cjs";
import { readSchemaFile } from "./schema-file.js";
import { lenientSchema } from "./schema-lenient.js";
import { type IsUnknown, type Violation, violationsFrom } from "./schema-violations.js";

const ID = "values";
const ROOT = `${ID}#/root`;

const schemas = new WeakMap<Chart, ValuesSchema | undefined>();

/** The chart's own `values.schema.json`. Undefined where it has none that can be read. */
export function schemaOf(chart: Chart): ValuesSchema | undefined {
  if (!schemas.has(chart)) {
    const { root } = readSchemaFile(chart);
    schemas.set(chart, root && new ValuesSchema(root));
  }
  return schemas.get(chart);
}

/** Helm's patterns are Go's, which take linear time where JavaScript's can take for ever. */
function goPattern(source: string) {
  let compiled: RE2JS | undefined;
  return {
    test: (text: string) => (compiled ??= loadRe2().RE2JS.compile(source)).matcher(text).find(),
    // Ajv tells patterns apart by this.
    toString: () => source,
  };
}

/** Compiling a large schema whole would stall typing, so each top-level key's part is compiled on first use. */
export class ValuesSchema {
  readonly #ajv: AjvModule.Ajv;
  readonly #top: Fields;
  readonly #validators = new Map<string | undefined, AjvModule.ValidateFunction | undefined>();

  constructor(json: Fields) {
    const { Ajv } = loadAjv();
    this.#ajv = new Ajv({
      allErrors: true,
      verbose: true,
      strict: false,
      logger: false,
      meta: false,
      validateSchema: false,
      validateFormats: false,
      unicodeRegExp: false,
      ownProperties: true,
      ignoreKeywordsWithRef: true,
      code: { optimize: false, regExp: Object.assign(goPattern, { code: "goPattern" }) },
    });
    const root = lenientSchema(json, ROOT);
    this.#ajv.addSchema({ root }, ID);
    const reference = root["$ref"];
    const steps = typeof reference === "string" ? reference.slice(ROOT.length).split("/").slice(1) : [];
    this.#top = steps.reduce((part, step) => asFields(part[step]), root);
  }

  /** The top-level keys whose part can fail on the defaults alone, because it lists required keys. */
  get keysThatRequire(): string[] {
    return Object.entries(asFields(this.#top["properties"]))
      .filter(([, part]) => asList(asFields(part)["required"]).length > 0)
      .map(([key]) => key);
  }

  /** Compiles the parts that every check needs. */
  *compileAhead(): Steps<void> {
    for (const key of [undefined, ...this.keysThatRequire]) {
      yield;
      this.#errors(key, {});
    }
  }

  /** What is wrong with the top level of the merged values, and below the given keys of it. */
  violations(values: Fields, keys: Iterable<string>, isUnknown: IsUnknown): Violation[] {
    const given = [...keys].filter((key) => Object.hasOwn(values, key));
    return [
      ...violationsFrom(this.#errors(undefined, values), [], values, isUnknown),
      ...given.flatMap((key) =>
        violationsFrom(this.#errors(key, values[key]), [key], values[key], isUnknown),
      ),
    ];
  }

  /** A part that Ajv cannot compile, or that refers to itself without end, accepts anything. */
  #errors(key: string | undefined, value: unknown): AjvModule.ErrorObject[] {
    try {
      if (!this.#validators.has(key)) {
        this.#validators.set(key, undefined);
        this.#validators.set(key, this.#ajv.compile(this.#part(key)));
      }
      const validate = this.#validators.get(key);
      return !validate || validate(value) ? [] : (validate.errors ?? []);
    } catch {
      return [];
    }
  }

  #part(key: string | undefined): Fields {
    const properties = asFields(this.#top["properties"]);
    if (key !== undefined) return asFields(properties[key]);
    return {
      ...this.#top,
      properties: Object.fromEntries(Object.keys(properties).map((name) => [name, true])),
    };
  }
}
