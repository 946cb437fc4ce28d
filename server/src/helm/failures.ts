import { expressionsAt } from "../hcl/edit/syntax.js";
import { nestedType } from "../terraform/modules/declaration.js";
import { failuresIn, partsOf } from "../terraform/values/inspect.js";
import type { Failure, Value } from "../terraform/values/value.js";
import type { Span } from "../text/source.js";
import type { Release } from "./release.js";

export interface ReleaseFailure extends Failure {
  /** The argument or block that cannot be computed. */
  readonly via: Span;
  /** False in a branch that may not be taken. */
  readonly certain: boolean;
}

/** They hold addresses and keywords, not values. */
const META_NAMES = new Set(["provider", "depends_on", "lifecycle", "provisioner", "connection"]);

const failuresByRelease = new WeakMap<Release, readonly ReleaseFailure[]>();

/** The failures of one kind in any of a release's arguments and blocks. */
export function failuresOf(release: Release, code: Failure["code"]): ReleaseFailure[] {
  let failures = failuresByRelease.get(release);
  if (!failures) failuresByRelease.set(release, (failures = collect(release)));
  return failures.filter((failure) => failure.code === code);
}

function collect({ resource }: Release): ReleaseFailure[] {
  const { declaration } = resource;
  const names = declaration.attributes().map(({ attribute }) => attribute.name.text);
  const blockTypes = new Set(declaration.allBlocks().map(({ block }) => nestedType(block)));
  const inputs = [
    ...names
      .flatMap((name) => (META_NAMES.has(name) ? [] : (resource.argument(name) ?? [])))
      .map(({ value, site }) => ({ value, via: site, certain: true })),
    ...[...blockTypes]
      .flatMap((type) => (META_NAMES.has(type) ? [] : resource.nested(type)))
      .map(({ object, certain }) => ({ value: object, via: object.origin, certain })),
  ];

  const found = new Map<Failure, ReleaseFailure>();
  for (const { value, via, certain } of inputs) {
    for (const failure of failuresIn(value)) found.set(failure, { ...failure, via, certain });
  }
  for (const { value, via } of inputs) {
    for (const failure of failuresInAnyBranch(value)) {
      if (!found.has(failure) && !isCaught(failure)) found.set(failure, { ...failure, via, certain: false });
    }
  }
  return [...found.values()];
}

function* failuresInAnyBranch(root: Value): Generator<Failure> {
  const values = new Set([root]);
  for (const value of values) {
    if (value.kind === "unknown" && value.failure) yield value.failure;
    const parts = value.kind === "unknown" ? (value.inputs ?? []) : partsOf(value);
    for (const next of [...parts, ...(value.alternatives ?? [])]) values.add(next);
  }
}

function isCaught({ at, call = at }: Failure): boolean {
  return expressionsAt(call.file, call.start).some(
    (node) => node.kind === "call" && (node.name.text === "try" || node.name.text === "can"),
  );
}
