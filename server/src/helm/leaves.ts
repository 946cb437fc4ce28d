import { toText } from "../terraform/values/convert.js";
import { deepMarks } from "../terraform/values/inspect.js";
import type { Marks } from "../terraform/values/marks.js";
import type { Text } from "../terraform/values/text.js";
import type { Origin, Value } from "../terraform/values/value.js";
import type { Span } from "../text/source.js";
import type { Release } from "./release.js";
import { entryLabel, memberLabel, sourceTextOf } from "./secrets.js";
import type { SetEntry } from "./set/entry.js";
import type { ValuesInput, ValuesNode, ValuesPath } from "./values/node.js";

/** One value as an entry or document writes it, whether or not something overrides it. */
export interface Leaf {
  readonly input: ValuesInput;
  /** The path that tells what the value is, which for an environment variable is its name. */
  readonly label: ValuesPath;
  readonly marks: Marks;
  readonly text: Text | undefined;
  /** The Terraform value, unless it is part of YAML text. */
  readonly value: Value | undefined;
  /** The expression after the nearest key or `value =`, or else the place in the YAML. */
  readonly site: Origin;
  /** Absent for an entry. */
  readonly inDocument?: { readonly path: ValuesPath; readonly node: ValuesNode };
}

const leavesByRelease = new WeakMap<Release, readonly Leaf[]>();

export function leavesOf(release: Release): readonly Leaf[] {
  let leaves = leavesByRelease.get(release);
  if (!leaves) {
    leaves = [
      ...release.documents.flatMap(({ root, site }) => (root ? [...leavesIn(root, [], [], site)] : [])),
      ...release.entries.flatMap((entry) => entryLeaves(entry, release.entries)),
    ];
    leavesByRelease.set(release, leaves);
  }
  return leaves;
}

function entryLeaves(entry: SetEntry, entries: readonly SetEntry[]): Leaf[] {
  const label = entryLabel(entry, entries);
  const site = entry.object.members.get("value")?.site ?? entry.object.origin;
  return (entry.value.kind === "list" ? entry.value.items : [entry.value]).map((value) => ({
    input: entry,
    label,
    marks: entry.value.marks | deepMarks(value),
    text: toText(value),
    value,
    site,
  }));
}

function* leavesIn(node: ValuesNode, path: ValuesPath, label: ValuesPath, site: Span): Generator<Leaf> {
  if (node.kind === "list") {
    for (const [index, item] of node.items.entries())
      yield* leavesIn(item, [...path, index], [...label, index], site);
  } else if (node.kind === "map") {
    const written = node.from?.kind === "map" ? node.from.members : undefined;
    for (const [key, member] of node.members) {
      const memberSite = written?.get(key)?.site ?? site;
      yield* leavesIn(member.node, [...path, key], memberLabel(node, path, key), memberSite);
    }
  } else {
    const { input, marks, from } = node;
    const text = sourceTextOf(node);
    yield {
      input,
      label,
      marks,
      text,
      value: from,
      site: from ? site : node.span,
      inDocument: { path, node },
    };
  }
}
