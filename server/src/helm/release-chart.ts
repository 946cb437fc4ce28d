import path from "node:path";
import type { Chart } from "../charts/chart.js";
import type { Lookup } from "../charts/lookup.js";
import type { ChartPolicy, ChartRequest, ChartVersions } from "../charts/request.js";
import { type ChartSource, locateChart } from "../charts/source.js";
import type { ChartStore } from "../charts/store.js";
import type { ResourceInstance } from "../terraform/modules/resource.js";
import { toBool, toText } from "../terraform/values/convert.js";
import { deepMarks } from "../terraform/values/inspect.js";
import { hasMark, Mark } from "../terraform/values/marks.js";
import type { Text } from "../terraform/values/text.js";
import { credentialsOf } from "./credentials.js";
import { redact, SecretIndex } from "./redaction.js";
import { secretParts } from "./secrets.js";

export type ChartArgument = "repository" | "chart" | "version";

export interface ChartAccess {
  readonly store: ChartStore;
  readonly policy: ChartPolicy;
  /** Called whenever a lookup comes back without its data. */
  readonly onMiss?: () => void;
}

/** The chart that a release names. Nothing is loaded until a lookup asks for it. */
export class ReleaseChart {
  /** Undefined where `repository` or `chart` is known only at plan or apply. */
  readonly source: ChartSource | undefined;
  /** Without an alias, folder or registry. For a local chart, the name of its folder. */
  readonly name: string | undefined;
  /** Undefined when it is unset, empty or unknown. */
  readonly version: string | undefined;
  readonly hasUnknownVersion: boolean;
  readonly secrets: SecretIndex;
  #request: ChartRequest | undefined;

  constructor(
    private readonly resource: ResourceInstance,
    private readonly access: ChartAccess,
    otherVersion?: string,
  ) {
    const [repository, chart] = (["repository", "chart"] as const).map((name) =>
      knownArgument(resource, name),
    );
    const version = otherVersion ?? knownArgument(resource, "version");
    const { workingDirectory, files } = resource.scope;
    const source =
      repository === undefined || chart === undefined
        ? undefined
        : locateChart({ repository, chart }, workingDirectory, files);
    this.source =
      otherVersion !== undefined && source?.kind === "oci"
        ? { kind: "oci", reference: source.reference, chart: source.chart }
        : source;
    this.name =
      this.source && "chart" in this.source
        ? this.source.chart
        : (chart && path.posix.basename(chart)) || undefined;
    this.version = version?.trim() || undefined;
    this.hasUnknownVersion = version === undefined;
    this.secrets = chartSecrets(resource, this.name);
  }

  /** The same chart in another version, whatever tag or digest its reference pins. */
  atVersion(version: string): ReleaseChart {
    return new ReleaseChart(this.resource, this.access, version);
  }

  /** The chart that the release would name with other arguments. */
  withArgumentsOf(resource: ResourceInstance): ReleaseChart {
    return new ReleaseChart(resource, this.access);
  }

  /** Undefined where the source is unknown. */
  versions(): Lookup<ChartVersions> | undefined {
    const request = this.request();
    return request && this.#noted(this.access.store.versions(request));
  }

  /** The newest at hand for an unpinned release. Undefined where the source, or a remote version, is unknown. */
  load(): Lookup<Chart> | undefined {
    const request = this.request();
    if (this.hasUnknownVersion && request?.source.kind !== "local") return undefined;
    return request && this.#noted(this.access.store.chart(request));
  }

  /** A text about the chart, without what its sensitive arguments say. */
  hide(text: string): string {
    return redact(text, [this.secrets], () => false);
  }

  request(): ChartRequest | undefined {
    if (!this.source) return undefined;
    const devel = this.resource.argument("devel")?.value;
    return (this.#request ??= {
      source: this.source,
      version: this.version,
      devel: (devel && toBool(devel)) ?? false,
      credentials: credentialsOf(this.resource),
      policy: this.access.policy,
      isSensitive: !this.secrets.isEmpty,
    });
  }

  #noted<T>(lookup: Lookup<T>): Lookup<T> {
    if (lookup.status !== "ready") this.access.onMiss?.();
    if (lookup.status !== "unavailable" || this.secrets.isEmpty) return lookup;
    return { ...lookup, message: this.hide(lookup.message) };
  }
}

/** With a hole for each unknown part. Undefined when it is unset, null or no text. */
export function argumentText(
  { resource }: { readonly resource: ResourceInstance },
  name: ChartArgument,
): Text | undefined {
  const value = resource.argument(name)?.value;
  return value && toText(value);
}

export function isSensitiveArgument(resource: ResourceInstance, name: ChartArgument): boolean {
  const value = resource.argument(name)?.value;
  return !!value && hasMark({ marks: deepMarks(value) }, Mark.sensitive);
}

const NO_SECRETS = new SecretIndex([]);

function chartSecrets(resource: ResourceInstance, chartName: string | undefined): SecretIndex {
  const secrets = (["repository", "chart", "version"] as const).flatMap((name) => {
    const text = argumentText({ resource }, name);
    return text ? secretParts(text) : [];
  });
  if (secrets.length === 0) return NO_SECRETS;
  // Messages have a chart's name and a repository's host outside quotes.
  const hosts = secrets.map((secret) => /^(?:.*\/\/)?(?:[^/]*@)?([\w-]+)(?:[:/]|$)/.exec(secret)?.[1] ?? "");
  const isNameSecret = chartName !== undefined && isSensitiveArgument(resource, "chart");
  return new SecretIndex(secrets, isNameSecret ? [chartName, ...hosts] : hosts);
}

/** Empty when unset, as the provider reads it, and undefined when unknown. */
function knownArgument(resource: ResourceInstance, name: ChartArgument): string | undefined {
  if ((resource.argument(name)?.value.kind ?? "null") === "null") return "";
  const text = argumentText({ resource }, name);
  return text?.isKnown ? text.chars : undefined;
}
