import type { Expression } from "../../../hcl/ast.js";
import { findAttribute, findBlocks, literalString } from "../../../hcl/query.js";
import type { Release } from "../../../helm/release.js";
import { parseSetName } from "../../../helm/set/name.js";
import type { ValuesDocument } from "../../../helm/values/document.js";
import type { ValuesPath } from "../../../helm/values/node.js";
import { mayBeSet, nodeAt, startsWithPath } from "../../../helm/values/tree.js";
import { hasMark, Mark } from "../../../terraform/values/marks.js";
import { Text } from "../../../terraform/values/text.js";
import { textOf } from "../../../text/source.js";
import { type Carried, carry } from "./carry.js";
import { MOVABLE_KINDS, type WrittenEntry } from "./written-entries.js";

/** Every instance of one `helm_release` block. */
export type Instances = readonly [Release, ...Release[]];

export interface Move extends Carried {
  readonly written: WrittenEntry;
}

/** The entries that can move for all instances, each judged alone. */
export function possibleMoves(instances: Instances, written: readonly WrittenEntry[]): Move[] {
  if (!mayMoveAnything(instances)) return [];
  return written.flatMap((each) => {
    const [first, ...others] = instances.map((release) => {
      const entry = release.entries.find(({ object }) => object.origin.node === each.node);
      return each.isSingle && entry ? carry(release, entry) : undefined;
    });
    if (!first || others.some((other) => other?.expression !== first.expression)) return [];
    const list = keysOf(first.path);
    // An entry edits a list, where a document would replace it.
    if (list.length < first.path.length && instances.some((release) => mayGiveList(release, list))) return [];
    return { ...first, written: each };
  });
}

/** Those of the moves that can be made together while the other written entries stay. */
export function compatibleMoves(
  release: Release,
  written: readonly WrittenEntry[],
  wanted: readonly Move[],
): Move[] {
  const reaches = new Map(written.map((each) => [each, reachOf(each.name)]));
  const appliesAfter = (later: WrittenEntry, earlier: WrittenEntry) =>
    later.kind === earlier.kind
      ? (release.provider.major === 3 || later.kind === "set_list") && later.node.start > earlier.node.start
      : MOVABLE_KINDS.indexOf(later.kind) > MOVABLE_KINDS.indexOf(earlier.kind);

  let moves = wanted.filter(
    (move) => !wanted.some((other) => other !== move && collide(move.path, other.path)),
  );
  for (;;) {
    const moving = new Set(moves.map((move) => move.written));
    const staying = [...reaches].filter(([each]) => !moving.has(each));
    // Once in `values`, a value loses to every entry.
    const kept = moves.filter(
      (move) =>
        !followsGap(move, moves) &&
        staying.every(
          ([each, reach]) => appliesAfter(each, move.written) || !overlap(reach, keysOf(move.path)),
        ),
    );
    if (kept.length === moves.length) return kept;
    moves = kept;
  }
}

/** The keys before the first index. */
export function keysOf(path: ValuesPath): ValuesPath {
  const index = path.findIndex((step) => typeof step === "number");
  return index < 0 ? path : path.slice(0, index);
}

function mayMoveAnything(instances: Instances): boolean {
  const { declaration } = instances[0].resource;
  const { file, block } = declaration;
  const isOverridden = ["values", ...MOVABLE_KINDS].some((name) =>
    [declaration.attribute(name) ?? [], declaration.blocks(name)].flat().some((found) => found.file !== file),
  );
  const ignoresChanges = findBlocks(block.body, "lifecycle").some(({ body }) => {
    const ignored = findAttribute(body, "ignore_changes");
    return ignored && /\b(values|set|set_list)\b/.test(textOf(file.span(ignored)));
  });
  const hasErrors = declaration.module.files.some(
    ({ source, errors }) => source === file && errors.length > 0,
  );
  return !isOverridden && !ignoresChanges && !hasErrors && instances.every(({ error }) => !error);
}

function mayGiveList(release: Release, path: ValuesPath): boolean {
  const values = release.resource.argument("values")?.attribute.value;
  if (!values) return false;
  if (values.kind !== "tuple" || values.items.some(({ kind }) => kind !== "call" && kind !== "template"))
    return true;
  return release.documents.some((document) => mayHold(document, path));
}

/** A part that comes from a variable can hold anything for the next caller. */
function mayHold({ root, value }: ValuesDocument, path: ValuesPath): boolean {
  if (!root || mayBeSet(root, path) || hasMark(value, Mark.assumed) || value.reference) return true;
  return path.some((_, depth) => {
    const from = nodeAt(root, path.slice(0, depth))?.from;
    return from && (!!from.reference || from.origin.node?.kind !== "object");
  });
}

/** The keys that each name from this expression starts with. */
function reachOf(name: Expression | undefined): ValuesPath {
  if (name?.kind !== "template") return [];
  const isWhole = literalString(name) !== undefined;
  const end = name.parts.findIndex(({ kind }) => kind !== "text");
  const leading = literalString(isWhole ? name : { ...name, parts: name.parts.slice(0, end) }) ?? "";
  const segments = parseSetName(Text.computed(leading));
  const whole = isWhole ? segments : segments.slice(0, -1);
  return keysOf(whole.map((segment) => (segment.kind === "key" ? segment.key : 0)));
}

function overlap(a: ValuesPath, b: ValuesPath): boolean {
  return startsWithPath(a, b) || startsWithPath(b, a);
}

function collide(a: ValuesPath, b: ValuesPath): boolean {
  const parting = a.findIndex((step, index) => step !== b[index]);
  return overlap(a, b) || typeof a[parting] !== typeof b[parting];
}

function followsGap({ path }: Move, moves: readonly Move[]): boolean {
  return path.some((step, depth) => {
    if (typeof step !== "number" || step === 0) return false;
    const previous = [...path.slice(0, depth), step - 1];
    return !moves.some((other) => startsWithPath(other.path, previous));
  });
}
