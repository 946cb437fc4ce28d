import {
  distinct,
  exactList,
  listOf,
  literal,
  mapAtoms,
  MAX_ALTERNATIVES,
  NIL,
  stringsOf,
  union,
  UNKNOWN,
  type Value,
} from "../abstract-value.js";
import { type Builtins, type Machine, named } from "./builtin.js";

export const LIST_FUNCTIONS: Builtins = {
  ...named("list tuple", (items) => exactList(items)),
  ...named("append push", ([list = NIL, item = NIL], machine) =>
    rearrange(list, (items) => [...items, item], machine),
  ),
  prepend: ([list = NIL, item = NIL], machine) => rearrange(list, (items) => [item, ...items], machine),
  reverse: ([list = NIL], machine) => rearrange(list, (items) => items.toReversed(), machine),
  rest: ([list = NIL], machine) => shorten(list, (items) => items.slice(1), machine),
  initial: ([list = NIL], machine) => shorten(list, (items) => items.slice(0, -1), machine),
  concat: (lists, { heap }) => listOf(heap.members(distinct(lists.flat()))),
  first: ([list = NIL], machine) => itemAt(list, 0, machine),
  last: ([list = NIL], machine) => itemAt(list, -1, machine),
  compact: ([list = NIL], { heap, consumer }) => {
    consumer.weigh(heap.members(list));
    return listOf(heap.members(list));
  },
  // These compare the members, so all of each member matters.
  ...named("uniq sortAlpha without", ([list = NIL, ...others], { heap, consumer }) => {
    const members = heap.members(list);
    consumer.lose(others.flat());
    consumer.depend(members);
    return listOf(members);
  }),
  len: ([value = NIL], { heap, consumer }) => {
    heap.members(value);
    consumer.touch(value, { kind: "inspected" });
    return UNKNOWN;
  },
  // `split` gives a map with the keys _0, _1…, which `Heap.field` finds in a list.
  ...named("splitList split", ([separator = NIL, text = NIL], { consumer }) => {
    const [by, ...others] = stringsOf(separator) ?? [];
    const texts = stringsOf(text);
    if (!by || others.length > 0 || !texts) return listOf(consumer.lose(union(separator, text)));
    return texts.flatMap((whole) => exactList(whole.split(by).map(literal)));
  }),
};

type Change = (items: readonly Value[]) => readonly Value[];

/** For a change that keeps every item. */
function rearrange(list: Value, change: Change, { heap }: Machine): Value {
  const [only] = list;
  const isExact =
    list.length === 1 && only?.kind === "list" && only.isExact && only.items.length < MAX_ALTERNATIVES;
  return isExact ? exactList(change(only.items)) : listOf(distinct(change([heap.members(list)]).flat()));
}

function shorten(list: Value, change: Change, { heap }: Machine): Value {
  return mapAtoms(list, (atom) =>
    atom.kind === "list" && atom.isExact ? exactList(change(atom.items)) : listOf(heap.members([atom])),
  );
}

function itemAt(list: Value, index: number, { heap }: Machine): Value {
  return mapAtoms(list, (atom) =>
    atom.kind === "list" && atom.isExact ? (atom.items.at(index) ?? NIL) : heap.member([atom], UNKNOWN),
  );
}
