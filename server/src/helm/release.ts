import type { ResourceInstance } from "../terraform/modules/resource.js";
import { fullAddress } from "../terraform/modules/tree.js";
import { knownString } from "../terraform/values/inspect.js";
import { once } from "../text/once.js";
import type { Span } from "../text/source.js";
import { type Inputs, readInputs } from "./inputs.js";
import type { ProviderChoice } from "./provider.js";
import { headerOf } from "./provider-parts.js";
import { type ChartAccess, ReleaseChart } from "./release-chart.js";
import type { SetEntry } from "./set/entry.js";
import type { EntryOutcome } from "./set/outcome.js";
import type { ValuesDocument } from "./values/document.js";
import { type MergedValues, mergeValues, type ProviderError } from "./values/merge.js";
import type { MapNode } from "./values/node.js";

/** One instance of a `helm_release` or `helm_template`, and what it hands to Helm. */
export interface Release {
  readonly resource: ResourceInstance;
  /** As Terraform prints it, with the module path and the instance key. */
  readonly address: string;
  /** The block's type and labels. */
  readonly header: Span;
  readonly provider: ProviderChoice;
  readonly name: string | undefined;
  readonly chart: ReleaseChart;
  /** In source order, uncertain ones included. */
  readonly documents: readonly ValuesDocument[];
  /** By kind and then in source order, uncertain ones included. */
  readonly entries: readonly SetEntry[];
  /** Whether entries or documents can exist that the code does not show. Then nothing is provably absent. */
  readonly hasUnknownInputs: boolean;
  /** The certain inputs, merged. The chart's defaults are not in it. */
  readonly values: MapNode;
  /** Why the provider would reject the values. */
  readonly error: ProviderError | undefined;
  readonly outcomes: ReadonlyMap<SetEntry, EntryOutcome>;
  /** Works out all of the above now. Files are read on first use, so call it if their text may change before that. */
  evaluate(): void;
}

/** Nothing is evaluated before it is asked for, so a check of one release does not pay for its neighbours. */
export function readRelease(
  resource: ResourceInstance,
  provider: ProviderChoice,
  access: ChartAccess,
): Release {
  const { file, block } = resource.declaration;
  const chart = once(() => new ReleaseChart(resource, access));
  const inputs = once(() => readInputs(resource));
  const merged = once(() => merge(inputs(), resource, provider));
  return {
    resource,
    address: fullAddress(resource),
    header: headerOf(file, block),
    provider,
    get name() {
      return knownString(resource.argument("name")?.value);
    },
    get chart() {
      return chart();
    },
    get documents() {
      return inputs().documents;
    },
    get entries() {
      return inputs().entries;
    },
    get hasUnknownInputs() {
      return inputs().hasUnknownInputs;
    },
    get values() {
      return merged().root;
    },
    get error() {
      return merged().error;
    },
    get outcomes() {
      return merged().outcomes;
    },
    evaluate() {
      resource.argument("name");
      chart();
      merged();
    },
  };
}

function merge(inputs: Inputs, resource: ResourceInstance, provider: ProviderChoice): MergedValues {
  const merged = mergeValues({
    documents: inputs.documents,
    entries: inputs.entries.filter((entry) => entry.kind !== "set_wo" || sendsWriteOnly(resource, provider)),
    provider: provider.major,
  });
  return inputs.hasUnknownInputs ? { ...merged, root: { ...merged.root, open: true } } : merged;
}

/** A release on provider 3 leaves `set_wo` out, without a word, unless it has a revision. */
function sendsWriteOnly(resource: ResourceInstance, provider: ProviderChoice): boolean {
  if (provider.major === 2 || resource.mode === "data") return true;
  return (resource.argument("set_wo_revision")?.value.kind ?? "null") !== "null";
}
