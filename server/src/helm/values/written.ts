import type { Release } from "../release.js";
import { type Visit, walk } from "./tree.js";

const visitsByRelease = new WeakMap<Release, readonly Visit[]>();

/** The merged values, and then what each uncertain document and entry would add. */
export function writtenValues(release: Release): readonly Visit[] {
  let visits = visitsByRelease.get(release);
  if (!visits) {
    const documents = release.documents.filter(({ certain }) => !certain);
    const assignments = [...release.outcomes].flatMap(([entry, outcome]) =>
      entry.certain ? [] : outcome.assignments,
    );
    visits = [
      ...walk(release.values),
      ...documents.flatMap(({ root }) => (root ? [...walk(root)] : [])),
      ...assignments.flatMap(({ path, node }) =>
        [...walk(node)].map((visit) => ({ ...visit, path: [...path, ...visit.path] })),
      ),
    ];
    visitsByRelease.set(release, visits);
  }
  return visits;
}
