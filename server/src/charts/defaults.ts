import type { Range } from "../text/source.js";
import type { Chart } from "./chart.js";
import { commentAt } from "./defaults-comments.js";
import { readValuesFile, type PlainValue, type WrittenValue } from "./defaults-file.js";
import { type KeySchema, schemaAt } from "./defaults-schema.js";

export { type PlainValue, VALUES_FILE } from "./defaults-file.js";

/** The defaults of a chart, with each subchart's under its alias or name. Everything is read on first use. */
export interface ChartDefaults {
  readonly root: DefaultKey;
  /** Undefined where no `values.yaml` has the path, and inside lists. */
  at(path: KeyPath): DefaultKey | undefined;
  /** Also for a path that only a schema or a comment names. */
  describe(path: KeyPath): KeyDescription;
}

/** Numbers are list indexes. */
export type KeyPath = readonly (string | number)[];

export interface DefaultKey {
  /** As Helm reads it, a parent's over its subchart's. */
  readonly value: PlainValue;
  /** Empty unless the value is a map. */
  readonly keys: ReadonlyMap<string, DefaultKey>;
  /** Where it is written, the file that wins first. Empty for a subchart that its parent leaves out. */
  readonly places: readonly DefaultPlace[];
}

/** In the text of `VALUES_FILE` of a chart or subchart. */
export interface DefaultPlace {
  readonly chart: Chart;
  readonly key: Range;
}

export interface KeyDescription extends Omit<KeySchema, "description"> {
  /** The chart's comment, or else the schema's description. */
  readonly text: string | undefined;
  /** Where the key is written, if only in a comment. */
  readonly place: DefaultPlace | undefined;
}

const cache = new WeakMap<Chart, ChartDefaults>();

export function defaultsOf(chart: Chart): ChartDefaults {
  const defaults = cache.get(chart) ?? new Defaults(chart);
  cache.set(chart, defaults);
  return defaults;
}

/** By the key that each takes its values from. One subchart can have several aliases. */
export function subchartsByKey({ metadata, subcharts }: Chart): Map<string, Chart> {
  return new Map(
    subcharts.flatMap((subchart) => {
      const { name } = subchart.metadata;
      const keys = metadata.dependencies
        .filter((each) => each.name === name)
        .map((each) => each.alias ?? name);
      return (keys.length > 0 ? keys : [name]).map((key) => [key, subchart] as const);
    }),
  );
}

class Defaults implements ChartDefaults {
  readonly root: DefaultKey;

  constructor(private readonly chart: Chart) {
    this.root = new MergedKey([], { chart, globals: [] });
  }

  at(path: KeyPath): DefaultKey | undefined {
    let key: DefaultKey | undefined = this.root;
    for (const step of path) key = typeof step === "string" ? key?.keys.get(step) : undefined;
    return key;
  }

  describe(path: KeyPath): KeyDescription {
    const scopes = scopesOf(this.chart, path);
    const comments = scopes.flatMap((scope) => commentAt(scope.chart, scope.path) ?? []);
    const schemas = scopes.map((scope) => schemaAt(scope.chart, scope.path));
    return {
      text: comments.find(({ text }) => text)?.text ?? schemas.find((each) => each.description)?.description,
      place: comments.find(({ place }) => place)?.place,
      types: schemas.find(({ types }) => types.length > 0)?.types ?? [],
      allowed: schemas.find(({ allowed }) => allowed.length > 0)?.allowed ?? [],
      properties: [...new Set(schemas.flatMap(({ properties }) => properties))],
    };
  }
}

/** The charts that see a path, outermost first, each with the path as it sees it. */
function scopesOf(chart: Chart, path: KeyPath): { chart: Chart; path: KeyPath }[] {
  const [first, ...rest] = path;
  if (first === "global")
    return [{ chart, path }, ...chart.subcharts.flatMap((each) => scopesOf(each, path))];
  const subchart = typeof first === "string" ? subchartsByKey(chart).get(first) : undefined;
  return [{ chart, path }, ...(subchart ? scopesOf(subchart, rest) : [])];
}

/** The chart whose values start at a key, and the `global` that its parents hand down. */
interface Mount {
  readonly chart: Chart;
  readonly globals: readonly WrittenValue[];
}

class MergedKey implements DefaultKey {
  #keys: Map<string, DefaultKey> | undefined;
  #value: PlainValue | undefined;

  /** `layers` has the one that wins first. */
  constructor(
    private readonly layers: readonly WrittenValue[],
    private readonly mount?: Mount,
  ) {}

  get places(): DefaultPlace[] {
    return this.layers.map(({ chart, key }) => ({ chart, key }));
  }

  get value(): PlainValue {
    const [winner] = this.layers;
    if (winner && !winner.members && !this.mount) return winner.plain();
    this.#value ??= Object.fromEntries(Array.from(this.keys, ([name, key]) => [name, key.value]));
    return this.#value;
  }

  get keys(): ReadonlyMap<string, DefaultKey> {
    return (this.#keys ??= this.#readKeys());
  }

  #readKeys(): Map<string, DefaultKey> {
    const { layers, mount } = this;
    if (!mount && !layers[0]?.members) return new Map();
    const maps = [...layers.map(({ members }) => members), mount && readValuesFile(mount.chart).members];
    const layersOf = (name: string) => [
      ...(name === "global" ? (mount?.globals ?? []) : []),
      ...maps.flatMap((members) => members?.get(name) ?? []),
    ];
    const subcharts = mount ? subchartsByKey(mount.chart) : new Map<string, Chart>();
    const names = new Set([...maps.flatMap((members) => [...(members?.keys() ?? [])]), ...subcharts.keys()]);
    if (mount?.globals.length) names.add("global");
    return new Map(
      Array.from(names, (name) => {
        const chart = subcharts.get(name);
        return [name, new MergedKey(layersOf(name), chart && { chart, globals: layersOf("global") })];
      }),
    );
  }
}
