import type { ValuesPath } from "../../helm/values/node.js";
import { possibleValues } from "../../terraform/values/inspect.js";
import type { MapValue, Member, Value } from "../../terraform/values/value.js";
import { type Cursor, isOn } from "../cursor.js";
import { caretIn, sourceRange } from "./caret.js";
import type { KeySite, Site, ValueSite } from "./site.js";

/** In the argument of `yamlencode` or `jsonencode`, which stands at `under` in the values. */
export function objectSite(encoded: Value, under: ValuesPath, cursor: Cursor): Site | undefined {
  // Values share their parts, and the first path to a part serves.
  const paths = new Map([[encoded, under]]);
  for (const [value, path] of paths) {
    const add = (inner: Value, innerPath: ValuesPath) => paths.has(inner) || paths.set(inner, innerPath);
    const rest = value.kind === "map" || value.kind === "list" ? (value.rest ?? []) : [];
    for (const other of [...possibleValues(value), ...rest]) add(other, path);
    if (value.kind === "list") value.items.forEach((item, index) => add(item, [...path, index]));
    if (value.kind !== "map") continue;
    for (const [name, member] of value.members) {
      const site = keySite(value, member, path, cursor) ?? memberValueSite(member, [...path, name], cursor);
      if (site) return site;
      add(member.value, [...path, name]);
    }
  }
  return undefined;
}

function keySite(map: MapValue, { key }: Member, parent: ValuesPath, cursor: Cursor): KeySite | undefined {
  const caret = caretIn(key, cursor);
  const range = caret && sourceRange(caret, { start: 0, end: key.length }, cursor);
  if (!range || !caret.run.quoting) return undefined;
  const siblings = [...map.members.keys()].filter((name) => name !== key.chars);
  return {
    role: "key",
    parent,
    name: key.chars,
    siblings,
    range,
    syntax: "plain",
    quoting: caret.run.quoting,
  };
}

/** On a one-line string that is the member's whole value, or on the bare word that stands for one. */
export function memberValueSite(
  { value, site }: Member,
  path: ValuesPath,
  cursor: Cursor,
): ValueSite | undefined {
  const base = { role: "value", path, syntax: "plain" } as const;
  const word = [site, value.origin].find(
    (at) => (at?.node?.kind === "identifier" || at?.node?.kind === "literal") && isOn(cursor, at),
  );
  if (word) return { ...base, range: word, quoting: "name" };
  if (value.kind !== "string") return undefined;
  const caret = caretIn(value.text, cursor);
  if (!caret?.run.quoting) return undefined;
  const end = caret.offset + value.text.chars.slice(caret.offset).search(/[\s,}\]]|$/);
  const range = sourceRange(caret, { start: 0, end }, cursor);
  return range && { ...base, range, quoting: caret.run.quoting };
}
