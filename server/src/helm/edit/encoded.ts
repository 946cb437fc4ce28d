import type { ObjectExpression } from "../../hcl/ast.js";
import { removeObjectItem, setObjectItem } from "../../hcl/edit/collection.js";
import { formatInlineObject, formatObject, spansLines } from "../../hcl/edit/layout.js";
import { findItem } from "../../hcl/query.js";
import type { MapValue, Value } from "../../terraform/values/value.js";
import type { Edit } from "../../text/edit.js";
import type { Release } from "../release.js";
import { nestedObject, type NewValue } from "./new-value.js";
import { isInScope, ownershipOf } from "./ownership.js";

/** Writes a value into the object that a `yamlencode` or `jsonencode` is given. */
export function setInEncoded(
  release: Release,
  root: Value,
  path: readonly string[],
  value: NewValue,
): Edit[] | undefined {
  const found = deepestMap(root, path);
  if (!found) return undefined;
  const { map, key, rest } = found;
  const member = map.members.get(key);
  // Something that is not a map, and may be one at apply, stands in the way.
  if (member && rest.length > 0 && member.site?.node?.kind !== "literal") return undefined;
  const object = lastObject(map);
  const ownership = object && ownershipOf(release, map.origin.file.span(object));
  if (!ownership || !isInScope(value.expression, ownership)) return undefined;
  // `merge` is shallow: a new map would replace the one that an unknown argument brings.
  if (rest.length > 0 && (map.rest?.length || map.origin.node?.kind === "call")) return undefined;
  const { file } = map.origin;
  const isInline = object.items.length > 0 && !spansLines(file, object.start, object.end);
  return setObjectItem(
    file,
    object,
    key,
    nestedObject(rest, value, isInline ? formatInlineObject : formatObject),
  );
}

export function removeFromEncoded(
  release: Release,
  root: Value,
  path: readonly string[],
): Edit[] | undefined {
  const found = deepestMap(root, path);
  const object = found?.rest.length === 0 ? lastObject(found.map) : undefined;
  if (!found || !object || !findItem(object, found.key)) return undefined;
  const { file } = found.map.origin;
  return ownershipOf(release, file.span(object)) && removeObjectItem(file, object, found.key);
}

function deepestMap(
  value: Value,
  [key, ...rest]: readonly string[],
): { map: MapValue; key: string; rest: string[] } | undefined {
  if (value.kind !== "map" || key === undefined) return undefined;
  const member = value.members.get(key);
  return (member && deepestMap(member.value, rest)) ?? { map: value, key, rest };
}

/** The literal object that has the last word on a map's keys. */
function lastObject({ origin: { node } }: MapValue): ObjectExpression | undefined {
  const isMerge = node?.kind === "call" && node.name.text === "merge" && !node.expandsLast;
  const last = isMerge ? node.arguments.at(-1) : node;
  return last?.kind === "object" ? last : undefined;
}
