import type { ResourceInstance } from "../terraform/modules/resource.js";
import { fullAddress } from "../terraform/modules/tree.js";
import { knownString } from "../terraform/values/inspect.js";
import type { Span } from "../text/source.js";
import { readInputs } from "./inputs.js";
import type { ProviderChoice } from "./provider.js";
import { headerOf } from "./provider-parts.js";
import { type ChartAccess, ReleaseChart } from "./release-chart.js";
import type { SetEntry } from "./set/entry.js";
import type { ValuesDocument } from "./values/document.js";
import { type EntryOutcome, mergeValues, type ProviderError } from "./values/merge.js";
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
}

export function readRelease(
  resource: ResourceInstance,
  provider: ProviderChoice,
  access: ChartAccess,
): Release {
  const { file, block } = resource.declaration;
  const { documents, entries, hasUnknownInputs } = readInputs(resource);
  const merged = mergeValues({
    documents,
    entries: entries.filter((entry) => entry.kind !== "set_wo" || sendsWriteOnly(resource, provider)),
    provider: provider.major,
  });
  return {
    resource,
    address: fullAddress(resource),
    header: headerOf(file, block),
    provider,
    name: knownString(resource.argument("name")?.value),
    chart: new ReleaseChart(resource, access),
    documents,
    entries,
    hasUnknownInputs,
    values: hasUnknownInputs ? { ...merged.root, open: true } : merged.root,
    error: merged.error,
    outcomes: merged.outcomes,
  };
}

/** A release on provider 3 leaves `set_wo` out, without a word, unless it has a revision. */
function sendsWriteOnly(resource: ResourceInstance, provider: ProviderChoice): boolean {
  if (provider.major === 2 || resource.mode === "data") return true;
  return (resource.argument("set_wo_revision")?.value.kind ?? "null") !== "null";
}
