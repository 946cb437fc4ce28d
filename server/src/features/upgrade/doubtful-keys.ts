import type { Release } from "../../helm/release.js";
import type { ValuesNode } from "../../helm/values/node.js";
import { isNull } from "../../rules/chart-values/effective-values.js";
import type { KnownChart } from "../../rules/chart-values/known-chart.js";
import { placeOfKey } from "../../rules/chart-values/value-places.js";
import type { Span } from "../../text/source.js";

/** A key that may stop working, where the chart's templates and its `values.yaml` disagree. */
export interface DoubtfulKey {
  readonly path: readonly string[];
  /** `unlisted`: templates may read it, but `values.yaml` has dropped it. `unused`: the other way round. */
  readonly cause: "unlisted" | "unused";
  readonly at: Span;
}

export function doubtfulKeys(release: Release, before: KnownChart, after: KnownChart): DoubtfulKey[] {
  function below(parent: readonly string[], holder: ValuesNode): DoubtfulKey[] {
    if (holder.kind !== "map") return [];
    return [...holder.members].flatMap(([name, { node }]): DoubtfulKey[] => {
      const path = [...parent, name];
      if (isNull(node) || before.reads.lookup(path).status === "unread") return [];
      const doubt = (cause: DoubtfulKey["cause"]) => [{ path, cause, at: placeOfKey(node.input, path).at }];
      const { status } = after.reads.lookup(path);
      const isListed = after.defaults.at(path) !== undefined;
      if (status === "unread")
        return isListed && before.reads.lookup(path).status === "read" ? doubt("unused") : [];
      if (isListed || !before.defaults.at(path)) return below(path, node);
      // A map that the chart passes on whole takes any key, whatever its defaults are.
      const isNamed = status === "open" || after.reads.keysAt(parent).includes(name);
      return isNamed && !after.defaults.describe(path).place ? doubt("unlisted") : [];
    });
  }
  return below([], release.values);
}
