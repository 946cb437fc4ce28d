import { rewriteText } from "../../terraform/rewrite.js";
import { allOrNone } from "../../text/collections.js";
import type { Edit } from "../../text/edit.js";
import type { Release } from "../release.js";
import type { SetEntry } from "../set/entry.js";
import { formatSetName, parseSetName } from "../set/name.js";
import type { MapNode, ValuesInput } from "../values/node.js";
import { nodeAt } from "../values/tree.js";
import type { KeyMove } from "./key-move.js";
import { moveInEncoded } from "./move-encoded.js";
import { moveInYaml } from "./move-yaml.js";

/** Gives keys of one entry or document other paths. Undefined where that would replace a value or is not sure. */
export function moveKeys(
  release: Release,
  input: ValuesInput,
  moves: readonly KeyMove[],
): Edit[] | undefined {
  const [only] = moves;
  if (!only) return undefined;
  if (input.form === "entry") return moves.length === 1 ? moveInName(input, only) : undefined;
  const { root, value } = input;
  if (!root || value.kind !== "string") return undefined;
  const free = moves.map((move) => intoFreePlaces(root, move));
  if (!free.every((each) => each !== undefined)) return undefined;
  const steps = free.flat();
  const renamed = steps.length === 1 && steps[0] ? rename(root, steps[0]) : undefined;
  return (
    renamed ??
    (value.encodes ? moveInEncoded(release, value.encodes, steps) : moveInYaml(release, value, steps))
  );
}

/** Only the keys that differ are written again, so that interpolations around them stay. */
function moveInName({ name }: SetEntry, { from, to }: KeyMove): Edit[] | undefined {
  const segments = parseSetName(name);
  const shortest = Math.min(from.length, to.length);
  let head = 0;
  while (head < shortest - 1 && from[head] === to[head]) head++;
  let tail = 0;
  while (head + tail < shortest && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  const start = segments[head]?.start;
  const end = tail > 0 ? segments[from.length - tail]?.start : segments[from.length - 1]?.end;
  if (start === undefined || end === undefined) return undefined;
  const keys = to.slice(head, to.length - tail);
  return rewriteText(name, start, end, formatSetName(keys) + (tail > 0 && keys.length > 0 ? "." : ""));
}

/** A map that moves onto another one moves key by key. */
function intoFreePlaces(root: MapNode, { from, to }: KeyMove): KeyMove[] | undefined {
  const [source, target] = [nodeAt(root, from), nodeAt(root, to)];
  if (!target) return [{ from, to }];
  if (source?.kind !== "map" || source.open || target.kind !== "map") return undefined;
  const moves = [...source.members.keys()].map((key) =>
    intoFreePlaces(root, { from: [...from, key], to: [...to, key] }),
  );
  return allOrNone(moves);
}

function rename(root: MapNode, { from, to }: KeyMove): Edit[] | undefined {
  const [old = "", wanted = ""] = [from.at(-1), to.at(-1)];
  const parent = nodeAt(root, from.slice(0, -1));
  if (parent?.kind !== "map" || formatSetName(from.slice(0, -1)) !== formatSetName(to.slice(0, -1)))
    return undefined;
  const key = parent.members.get(old)?.key;
  const start = key?.chars.indexOf(old) ?? -1;
  return key && start >= 0 ? rewriteText(key, start, start + old.length, wanted) : undefined;
}
