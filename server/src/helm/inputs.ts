import type { ResourceInstance } from "../terraform/modules/resource.js";
import { toText } from "../terraform/values/convert.js";
import { possibleValues } from "../terraform/values/inspect.js";
import { nullValue, stringValue, unknownValue, withMarks } from "../terraform/values/make.js";
import { Text } from "../terraform/values/text.js";
import { type MapValue, type Origin, originOf, type Value } from "../terraform/values/value.js";
import { oncePer } from "../text/once.js";
import { atCallersObject } from "./caller-entry.js";
import { inputLimitsOf } from "./input-limits.js";
import { concealEntries } from "./secrets.js";
import { SET_KINDS, type SetEntry, type SetKind } from "./set/entry.js";
import { alternativeDocuments, readDocument, type ValuesDocument } from "./values/document.js";

export interface Inputs {
  readonly documents: readonly ValuesDocument[];
  readonly entries: readonly SetEntry[];
  readonly hasUnknownInputs: boolean;
}

/** What providers before 2 have for `set` with `type = "string"`. */
const OLD_STRING_BLOCK = "set_string";

interface Item {
  readonly value: Value;
  readonly certain: boolean;
}

/**
 * Turns every way of writing `values` and `set` into the same documents and entries. They are kept, so that a
 * resource counts against the limits only once.
 */
export const readInputs = oncePer(collectInputs);

function collectInputs(resource: ResourceInstance): Inputs {
  const entries: SetEntry[] = [];
  let hasUnknownInputs = false;
  for (const kind of SET_KINDS) {
    const list = resource.argument(kind)?.value;
    const blocks = resource.nested(kind).map(({ object, certain }) => ({ value: object, certain }));
    for (const { value, certain } of [...blocks, ...itemsOf(list)]) {
      for (const possible of possibleValues(value)) {
        if (possible.kind === "map")
          entries.push(entryOf(kind, atCallersObject(possible), certain && possible === value));
      }
      hasUnknownInputs ||= certain && value.kind === "unknown";
    }
    hasUnknownInputs ||= resource.hasUnknownBlocks(kind) || isIncomplete(list);
  }
  for (const { object, certain } of resource.nested(OLD_STRING_BLOCK)) {
    entries.push({ ...entryOf("set", object, certain), type: stringValue("string", object.origin) });
  }
  hasUnknownInputs ||= resource.hasUnknownBlocks(OLD_STRING_BLOCK);

  const admitted = inputLimitsOf(resource).admitEntries(resource.declaration, entries);
  hasUnknownInputs ||= admitted.length < entries.length;

  const values = resource.argument("values");
  const documents = values ? documentsOf(resource, values.value, values.site) : [];
  return {
    documents,
    entries: concealEntries(admitted),
    hasUnknownInputs: hasUnknownInputs || isIncomplete(values?.value),
  };
}

/** A list's items, and then those that it would have in other branches. */
function itemsOf(list: Value | undefined): Item[] {
  if (!list) return [];
  const items =
    list.kind === "list" ? list.items.map((item) => ({ item, marks: list.marks, certain: true })) : [];
  const seen = new Set(items.map(({ item }) => item));
  const candidates = new Set(possibleValues(list));
  for (const candidate of candidates) {
    if (candidate.kind !== "list") continue;
    for (const other of (candidate.rest ?? []).flatMap(possibleValues)) candidates.add(other);
    for (const item of candidate.items) {
      if (!seen.has(item)) items.push({ item, marks: candidate.marks, certain: false });
      seen.add(item);
    }
  }
  return items.map(({ item, marks, certain }) => ({ value: withMarks(item, marks), certain }));
}

function isIncomplete(list: Value | undefined): boolean {
  return list?.kind === "unknown" || (list?.kind === "list" && !!list.rest?.length);
}

function entryOf(kind: SetKind, object: MapValue, certain: boolean): SetEntry {
  const absent = object.rest?.length ? unknownValue(object.origin) : nullValue(object.origin);
  const field = (name: string): Value => withMarks(object.members.get(name)?.value ?? absent, object.marks);
  const name = field("name");
  const type = object.members.get("type")?.value;
  return {
    form: "entry",
    kind,
    object,
    name: toText(name) ?? Text.hole(unknownValue(name.origin, [name])),
    value: field("value"),
    type: type?.kind === "null" ? undefined : type,
    certain,
  };
}

function documentsOf(resource: ResourceInstance, list: Value, site: Origin): ValuesDocument[] {
  // Only in a literal list is the nth expression the nth item.
  const written = site.node?.kind === "tuple" ? site.node.items : [];
  return itemsOf(list).flatMap(({ value, certain }, index) => {
    const item = written[index];
    const itemSite = item ? originOf(site.file, item) : site;
    const documents = inputLimitsOf(resource).readItem(resource.declaration, value, () => {
      const document = readDocument(value, itemSite, certain);
      return [document, ...alternativeDocuments(document)];
    });
    return documents ?? readDocument(unknownValue(value.origin), itemSite, certain);
  });
}
