import type { Chart, ChartDependency } from "../chart.js";
import { asFlag } from "../format/plain-yaml.js";
import type { Steps } from "../format/steps.js";
import {
  ANY_TEXT,
  dict,
  type Dict,
  files,
  literal,
  reference,
  UNKNOWN,
  type Value,
} from "./abstract-value.js";
import { Defaults } from "./defaults.js";
import type { Guard } from "./demands.js";
import type { Heap } from "./heap.js";
import { Library, type Routine } from "./library.js";
import { ReadNode } from "./read-node.js";

/** One chart in its place: a subchart that has two aliases has two. */
export interface Scope {
  readonly chart: Chart;
  readonly values: ReadNode;
  readonly context: Value;
  readonly manifests: readonly Manifest[];
  /** When the chart is enabled. */
  readonly guards: () => readonly Guard[];
}

/** A file that Helm renders. */
export interface Manifest {
  readonly name: string;
  readonly routine: Routine;
}

interface Place {
  readonly name: string;
  readonly values: ReadNode;
  /** As in `Site.file`: empty, or such as "charts/redis/". */
  readonly folder: string;
  /** As in `.Template.BasePath`, which goes by aliases. */
  readonly templatePrefix: string;
  readonly guards: () => readonly Guard[];
}

const CHART_FIELDS =
  "Annotations APIVersion AppVersion Condition Dependencies Deprecated Description Home Icon IsRoot Keywords " +
  "KubeVersion Maintainers Sources Tags Type Version";

/** Lays a chart and its subcharts out over one tree of values, as Helm does before it renders. */
export class ChartTree {
  readonly root = new ReadNode();
  readonly library: Library;
  readonly defaults = new Defaults();
  readonly scopes: Scope[] = [];

  constructor(private readonly heap: Heap) {
    this.library = new Library(heap);
  }

  *addTopChart(chart: Chart): Steps<void> {
    const { name } = chart.metadata;
    yield* this.addChart(chart, {
      name,
      values: this.root,
      folder: "",
      templatePrefix: `${name}/`,
      guards: () => [],
    });
  }

  private *addChart(chart: Chart, place: Place): Steps<Value> {
    const { name, values, templatePrefix, guards } = place;
    this.heap.spend(100 * (chart.files.size + 1));
    this.defaults.add(values, chart);
    const manifests = yield* this.addTemplates(chart, place);
    const subcharts: [string, Value][] = [];
    for (const dependency of dependenciesOf(chart))
      subcharts.push([
        dependency.alias ?? dependency.name,
        yield* this.addDependency(chart, place, dependency),
      ]);
    const context = contextOf(values, [
      ["Chart", [dict([...unknowns(CHART_FIELDS), ["Name", literal(name)]])]],
      ["Template", [dict([...unknowns("Name"), ["BasePath", literal(`${templatePrefix}templates`)]])]],
      ["Files", files(chart, ANY_TEXT)],
      ["Subcharts", [dict(subcharts)]],
    ]);
    this.scopes.push({ chart, values, context, manifests, guards });
    return context;
  }

  private *addTemplates(chart: Chart, { folder, templatePrefix }: Place): Steps<Manifest[]> {
    const paths = [...chart.files.keys()].filter((path) => path.startsWith("templates/"));
    const manifests: Manifest[] = [];
    for (const path of paths) {
      const routine = this.library.addFile(
        templatePrefix + path,
        folder + path,
        chart.files.get(path)?.text() ?? "",
      );
      if (!routine) this.root.open = true;
      const isRendered = chart.metadata.type !== "library" && !/\/_[^/]*$/.test(path);
      if (routine && isRendered) manifests.push({ name: templatePrefix + path, routine });
      yield;
    }
    return manifests;
  }

  private *addDependency(parent: Chart, place: Place, dependency: ChartDependency): Steps<Value> {
    const name = dependency.alias ?? dependency.name;
    const values = place.values.child(name);
    const site = { file: `${place.folder}Chart.yaml`, offset: 0 };
    const conditions = (dependency.condition?.split(",") ?? []).map((path) =>
      place.values.descend(path.trim().split(".")),
    );
    const tags = dependency.tags.flatMap((tag) =>
      [this.root, place.values].map((node) => node.descend(["tags", tag])),
    );
    for (const node of [...conditions, ...tags]) node.record({ kind: "switch" }, site);
    this.heap.overlay(values.child("global"), reference(place.values.child("global")));
    for (const { child, parent: target } of dependency.importValues) {
      const steps = target.split(".").filter((step) => step !== "");
      this.heap.overlay(place.values.descend(steps), reference(values.descend(child.split("."))));
    }

    const candidates = parent.subcharts.filter((subchart) => subchart.metadata.name === dependency.name);
    if (candidates.length === 0) {
      this.library.isComplete = false;
      // Its own dependencies may have tags.
      this.root.child("tags").open = true;
      for (const atom of this.heap.leaves(reference(values)))
        if (atom.kind === "reference") atom.node.open = true;
      return contextOf(values, []);
    }
    const guards = (): Guard[] => {
      const [first] = conditions;
      if (!first) return tags.length > 0 ? [undefined] : [];
      // A condition that holds no boolean is passed over.
      const [byDefault] = this.defaults.at(first);
      return [
        asFlag(byDefault) || byDefault === "false" ? { node: first, state: "truthy", site } : undefined,
      ];
    };
    const contexts: Value[] = [];
    for (const subchart of candidates) {
      contexts.push(
        yield* this.addChart(subchart, {
          name,
          values,
          folder: `${place.folder}charts/${dependency.name}/`,
          templatePrefix: `${place.templatePrefix}charts/${name}/`,
          guards: () => [...place.guards(), ...guards(), ...(candidates.length > 1 ? [undefined] : [])],
        }),
      );
    }
    return contexts.flat();
  }
}

/** A chart in "charts/" is used even when nothing declares it. */
function dependenciesOf({ metadata, subcharts }: Chart): ChartDependency[] {
  const undeclared = subcharts
    .map((subchart) => subchart.metadata.name)
    .filter((name) => !metadata.dependencies.some((dependency) => dependency.name === name));
  return [...metadata.dependencies, ...undeclared.map((name) => ({ name, tags: [], importValues: [] }))];
}

function contextOf(values: ReadNode, known: readonly (readonly [string, Value])[]): Value {
  const opaque = unknowns("Release Capabilities Chart Template Files Subcharts");
  const context: Dict = {
    ...dict([...opaque, ...known, ["Values", reference(values)]]),
    isContext: true,
    isShared: true,
  };
  return [context];
}

function unknowns(names: string): [string, Value][] {
  return names.split(" ").map((name) => [name, UNKNOWN]);
}
