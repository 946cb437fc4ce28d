import type { Release } from "../release.js";
import { otherBranches } from "../set/branches.js";
import type { ValuesDocument } from "./document.js";
import { type Visit, walk } from "./tree.js";

const visitsByRelease = new WeakMap<Release, readonly Visit[]>();

/** The merged values, and then what each uncertain document and entry would add. */
export function writtenValues(release: Release): readonly Visit[] {
  let visits = visitsByRelease.get(release);
  if (!visits) {
    const documents = release.documents.filter(({ certain }) => !certain);
    const assignments = [...release.outcomes].flatMap(([entry, outcome]) => {
      // An undecided conditional has no value of its own, so its first branch stands for it.
      const [branch] =
        entry.value.kind === "unknown" && entry.value.type?.kind === "string"
          ? otherBranches(release, entry).values()
          : [];
      return [...(entry.certain ? [] : outcome.assignments), ...(branch?.assignments ?? [])];
    });
    visits = [
      ...walk(release.values),
      ...addedBy(documents, release.documents),
      ...assignments.flatMap(({ path, node }) =>
        [...walk(node)].map((visit) => ({ ...visit, path: [...path, ...visit.path] })),
      ),
    ];
    visitsByRelease.set(release, visits);
  }
  return visits;
}

/** A variant of a template repeats most of the text of the certain one. */
function addedBy(uncertain: readonly ValuesDocument[], all: readonly ValuesDocument[]): Visit[] {
  if (uncertain.length === 0) return [];
  const visitsOf = ({ root }: ValuesDocument) => (root ? [...walk(root)] : []);
  const identity = ({ path, node }: Visit) =>
    [node.span.file.path, node.span.start, node.kind === "scalar" ? node.value : node.kind, ...path].join(
      "\0",
    );
  const seen = new Set(
    all
      .filter(({ certain }) => certain)
      .flatMap(visitsOf)
      .map(identity),
  );
  return uncertain.flatMap(visitsOf).filter((visit) => !seen.has(identity(visit)));
}
