import type { Chart } from "../../charts/chart.js";
import type { Release } from "../../helm/release.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { mayBeSet, startsWithPath, walk } from "../../helm/values/tree.js";
import { toText } from "../../terraform/values/convert.js";
import { mayBeGivenByCaller } from "./caller-input.js";

/** Whether nothing can set a path, and no key outside `ignored` looks like an attempt to. */
export function isSurelyAbsent(
  release: Release,
  path: ValuesPath,
  mention: RegExp,
  ignored: readonly ValuesPath[],
): boolean {
  return (
    !mayBeSet(release.values, path) &&
    !isAttempted(release, mention, ignored) &&
    !mayBeGivenByCaller(release, path) &&
    !hasMistypedValues(release) &&
    !hasPostRenderer(release)
  );
}

/** Whether the chart's defaults or templates hold some text. Undefined where it is not at hand. */
export function chartWrites(release: Release, text: RegExp): boolean | undefined {
  const chart = release.chart.load();
  return chart?.status === "ready" ? holds(chart.value, text) : undefined;
}

function holds({ files, subcharts }: Chart, text: RegExp): boolean {
  const inOwnFiles = [...files].some(
    ([name, file]) =>
      (name === "values.yaml" || /^templates\/.*\.(ya?ml|tpl)$/.test(name)) && text.test(file.text()),
  );
  return inOwnFiles || subcharts.some((subchart) => holds(subchart, text));
}

function isAttempted(release: Release, mention: RegExp, ignored: readonly ValuesPath[]): boolean {
  const belongsToOther = (path: ValuesPath) => ignored.some((other) => startsWithPath(path, other));
  const isInValues = Array.from(walk(release.values)).some(
    ({ path }) => mention.test(String(path.at(-1))) && !belongsToOther(path),
  );
  const unmerged = [
    ...release.entries.flatMap((entry) =>
      entry.certain && release.outcomes.get(entry)?.assignments.length ? [] : entry.name,
    ),
    ...release.documents.flatMap(({ certain, value }) => (certain ? [] : (toText(value) ?? []))),
  ];
  return isInValues || unmerged.some(({ chars }) => mention.test(chars));
}

/** Text or a map in place of the list is not read, and can hold anything. */
function hasMistypedValues({ resource }: Release): boolean {
  const kind = resource.argument("values")?.value.kind;
  return kind === "string" || kind === "map";
}

function hasPostRenderer({ resource }: Release): boolean {
  return (
    (resource.argument("postrender")?.value.kind ?? "null") !== "null" ||
    resource.nested("postrender").length > 0
  );
}
