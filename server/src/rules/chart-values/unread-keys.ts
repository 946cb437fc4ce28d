import { readValuesFile } from "../../charts/defaults-file.js";
import type { Release } from "../../helm/release.js";
import { misreadKeys } from "../../helm/set/misread-keys.js";
import type { ValuesInput, ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { startsWithPath, type Visit, walk } from "../../helm/values/tree.js";
import { writtenValues } from "../../helm/values/written.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE } from "../../terraform/values/text.js";
import { textOf } from "../../text/source.js";
import { misplacedInterpolations } from "../values/interpolations.js";
import { isNull } from "./effective-values.js";
import type { KnownChart } from "./known-chart.js";

/** The highest key of a path that the chart does not read, with what one entry or document writes there. */
export interface UnreadKey {
  readonly input: ValuesInput;
  readonly path: ValuesPath;
  /** Never empty, and without nulls and placeholders. */
  readonly leaves: readonly Visit[];
}

export function unreadKeys(release: Release, known: KnownChart): UnreadKey[] {
  const found = [
    ...release.documents.flatMap((input) => {
      const keys = input.root ? unreadIn(known, input, [], input.root) : [];
      // Lines that lost their indentation have a finding of their own.
      return keys.length > 0 && misplacedInterpolations(input).length > 0 ? [] : keys;
    }),
    ...[...release.outcomes].flatMap(([entry, { assignments, error }]) => {
      const [first] = assignments;
      const keys = first && !error ? unreadIn(known, entry, first.path, first.node) : [];
      // Other rules explain a name that Helm misreads.
      const isMisread = () =>
        entry.name.chars.includes("=") ||
        knownString(entry.type) === "literal" ||
        misreadKeys(entry, release.chart.name, known.chart).some(
          ({ confidence }) => confidence !== "possible",
        );
      return keys.length > 0 && isMisread() ? [] : keys;
    }),
  ];
  if (found.length === 0) return found;
  const mentions = templateMentions(release, known);
  return found.filter(
    (key) =>
      !repeatsEarlier(key, found) &&
      !known.defaults.at(key.path) &&
      !holdsAnchor(key) &&
      !mentions.some((path) => isMentioned(key.path, path)),
  );
}

/** The variants of a template share most of their keys. */
function repeatsEarlier(key: UnreadKey, all: readonly UnreadKey[]): boolean {
  if (key.input.certain) return false;
  const span = key.leaves[0]?.node.span;
  const first = all.find(({ path, leaves: [leaf] }) => {
    const other = leaf?.node.span;
    return other?.file === span?.file && other?.start === span?.start && path.join() === key.path.join();
  });
  return first !== key;
}

function unreadIn(known: KnownChart, input: ValuesInput, path: ValuesPath, node: ValuesNode): UnreadKey[] {
  const reading = path.length > 0 ? known.reads.lookup(path) : undefined;
  if (reading?.status === "open") return [];
  if (reading?.status !== "unread") {
    const children: [string | number, ValuesNode][] =
      node.kind === "map"
        ? Array.from(node.members, ([name, member]) => [name, member.node])
        : [...(node.kind === "list" ? node.items : []).entries()];
    return children.flatMap(([step, child]) => unreadIn(known, input, [...path, step], child));
  }
  const unread = path.slice(0, reading.depth + 1);
  const name = unread.at(-1);
  // An index in the wrong place is a matter of shape.
  if (typeof name !== "string" || /^\d+$/.test(name) || unread.join().includes(HOLE)) return [];
  const leaves = [...walk(node)]
    .filter((visit) => isLeaf(visit.node) && !isNull(visit.node) && !hasMark(visit.node, Mark.placeholder))
    .map((visit) => ({ ...visit, path: [...path, ...visit.path] }));
  return leaves.length > 0 ? [{ input, path: unread, leaves }] : [];
}

function isLeaf(node: ValuesNode): boolean {
  return node.kind === "map" ? node.members.size === 0 : node.kind !== "list" || node.items.length === 0;
}

/** Such a key exists to be copied to where it is read. */
function holdsAnchor({ input, path, leaves }: UnreadKey): boolean {
  if (input.form === "entry" || !input.root || (input.value.kind === "string" && input.value.encodes))
    return false;
  const visits = [...walk(input.root)];
  const key = visits.find((visit) => visit.path.length === path.length && startsWithPath(visit.path, path))
    ?.key?.span;
  const ends = leaves.flatMap(({ node: { span } }) => (span.file === key?.file ? [span.end] : []));
  return !!key && /[:[,-]\s*&[\w-]+\s/.test(textOf({ ...key, end: Math.max(key.end, ...ends) }));
}

/** Strings among the values and the defaults can be templates themselves, which the chart hands to `tpl`. */
function templateMentions(release: Release, { chart }: KnownChart): string[][] {
  const texts = writtenValues(release).flatMap(({ node }) => {
    if (node.kind === "unknown") return [node.text.chars];
    return node.kind === "scalar" && typeof node.value === "string" ? [node.value] : [];
  });
  const defaults = readValuesFile(chart).text.replace(/^[ \t]*#.*/gm, "");
  return [...texts, defaults].flatMap((text) =>
    Array.from(text.matchAll(/\{\{.*?(?:\}\}|$)/gs)).flatMap(([action]) =>
      Array.from(action.matchAll(/\.Values((?:\.\w+)*)/g), ([, steps = ""]) => steps.split(".").slice(1)),
    ),
  );
}

/** A subchart's templates name a key without the subchart's prefix. */
function isMentioned(path: ValuesPath, mention: ValuesPath): boolean {
  return [path, path.slice(1)].some(
    (own) => own.length > 0 && (startsWithPath(mention, own) || startsWithPath(own, mention)),
  );
}
