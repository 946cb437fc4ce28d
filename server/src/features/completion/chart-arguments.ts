import type { Lookup } from "../../charts/lookup.js";
import type { ChartVersions } from "../../charts/request.js";
import { locateChart } from "../../charts/source.js";
import type { ChartStore } from "../../charts/store.js";
import { escapeLiteral } from "../../hcl/edit/quote.js";
import type { Release } from "../../helm/release.js";
import { knownString } from "../../terraform/values/inspect.js";
import type { Cursor } from "../cursor.js";
import { caretIn, sourceRange } from "./caret.js";
import type { Completion, Completions } from "./item.js";

/** Stands for the chart in a request for a repository's index, so that the request does not change with typing. */
const ANY_CHART = "any chart";

type Offer = Pick<Completion, "label" | "kind" | "detail" | "isDeprecated">;

/** Undefined unless the cursor is in the text of a `repository`, `chart` or `version`, wherever that is written. */
export function completeChartArgument(
  releases: readonly Release[],
  store: ChartStore,
  cursor: Cursor,
): Completions | undefined {
  for (const release of releases) {
    for (const name of ["version", "chart", "repository"]) {
      const value = release.resource.argument(name)?.value;
      const caret = value?.kind === "string" ? caretIn(value.text, cursor) : undefined;
      if (!caret) continue;
      const range = sourceRange(caret, { start: 0, end: caret.text.length }, cursor);
      if (!range || name === "repository") return { items: [], isPending: false };
      const lookup = name === "version" ? release.chart.versions() : indexOf(release, store);
      const offers = lookup?.status === "ready" ? (name === "version" ? versions : charts)(lookup.value) : [];
      const quoting = caret.run.quoting ?? "quoted";
      return {
        items: offers.map((offer) => ({ ...offer, range, text: escapeLiteral(offer.label, quoting) })),
        isPending: lookup?.status === "pending",
      };
    }
  }
  return undefined;
}

/** A registry has no list of its charts. */
function indexOf({ resource, chart }: Release, store: ChartStore): Lookup<ChartVersions> | undefined {
  const repository = knownString(resource.argument("repository")?.value);
  const request = chart.request();
  if (!repository || !request) return undefined;
  const { workingDirectory, files } = resource.scope;
  const source = locateChart({ repository, chart: ANY_CHART }, workingDirectory, files);
  if (source.kind !== "repository" && source.kind !== "alias") return undefined;
  return store.versions({ ...request, source, version: undefined });
}

function charts({ otherCharts }: ChartVersions): Offer[] {
  return otherCharts.toSorted().map((label) => ({ label, kind: "chart" }));
}

function versions({ entries, newestStable }: ChartVersions): Offer[] {
  return entries.map(({ version, appVersion, deprecated }) => ({
    label: version,
    kind: "version",
    detail: [appVersion && `app ${appVersion}`, version === newestStable && "newest stable"]
      .filter(Boolean)
      .join(", "),
    isDeprecated: deprecated,
  }));
}
