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
    !hasPostRenderer(release)
  );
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

function hasPostRenderer({ resource }: Release): boolean {
  return (
    (resource.argument("postrender")?.value.kind ?? "null") !== "null" ||
    resource.nested("postrender").length > 0
  );
}
