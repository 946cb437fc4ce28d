import {
  dict,
  distinct,
  listOf,
  mapAtoms,
  NIL,
  reference,
  stringsOf,
  union,
  UNKNOWN,
  type Value,
} from "../abstract-value.js";
import { type Builtins, type Machine, named } from "./builtin.js";

export const MAP_FUNCTIONS: Builtins = {
  dict: (args, { consumer }) => {
    const result = dict();
    for (let index = 0; index < args.length; index += 2) {
      const [key = NIL, value = UNKNOWN] = args.slice(index, index + 2);
      const [name, ...others] = stringsOf(key) ?? [];
      if (name !== undefined && others.length === 0) {
        result.entries.set(name, value);
      } else {
        consumer.lose(key);
        result.rest = union(result.rest, value);
      }
    }
    return [result];
  },
  index: ([from = NIL, ...keys], machine) => follow(from, keys, machine),
  get: ([from = NIL, key = NIL], machine) => withMissingAs(UNKNOWN, follow(from, [key], machine)),
  dig: (args, machine) => {
    const [fallback = NIL, from = NIL] = args.slice(-2);
    const found = follow(from, args.slice(0, -2), machine);
    machine.consumer.weigh(found);
    return union(found, fallback);
  },
  pluck: ([key = NIL, ...maps], machine) => {
    const found = follow(distinct(maps.flat()), [key], machine);
    machine.consumer.weigh(found);
    return listOf(found);
  },
  hasKey: ([map = NIL, key = NIL], machine) => {
    machine.consumer.touch(follow(map, [key], machine), { kind: "inspected" });
    return UNKNOWN;
  },
  keys: (maps, { heap }) => listOf(heap.keys(distinct(maps.flat()))),
  values: ([map = NIL], { heap }) => listOf(heap.members(map)),
  set: ([map = NIL, key = NIL, value = NIL], { heap, consumer }) => {
    consumer.lose(key);
    for (const name of stringsOf(key) ?? [undefined]) {
      if (!heap.store(map, name, value)) consumer.lose(value);
    }
    return map;
  },
  unset: ([map = NIL, key = NIL], { heap, consumer }) => {
    consumer.lose(key);
    const dicts = map.filter((atom) => atom.kind === "dict");
    for (const name of stringsOf(key) ?? [undefined]) heap.store(dicts, name, NIL);
    return map;
  },
  ...named("merge mergeOverwrite", ([target = NIL, ...sources], { heap }) => {
    const source = distinct(sources.flat());
    return heap.mergeInto(target, source) ? target : [dict([], union(target, source))];
  }),
  deepCopy: ([value = NIL]) =>
    mapAtoms(value, (atom) =>
      atom.kind === "reference" || atom.kind === "dict" ? [dict([], [atom])] : [atom],
    ),
  omit: ([map = NIL, ...keys], { heap, consumer }) => {
    consumer.lose(keys.flat());
    const names = keys.flatMap((key) => (key.length === 1 && stringsOf(key)) || []);
    const kept = mapAtoms(heap.layers(map), (atom) => {
      if (atom.kind === "reference") return reference(atom.node, [...new Set([...atom.without, ...names])]);
      if (atom.kind !== "dict") return [atom];
      return [{ ...dict([...atom.entries].filter(([name]) => !names.includes(name))), rest: atom.rest }];
    });
    return [dict([], kept)];
  },
  pick: ([map = NIL, ...keys], machine) => {
    const result = dict();
    for (const key of keys) {
      const found = follow(map, [key], machine);
      machine.consumer.weigh(found);
      for (const name of stringsOf(key) ?? [undefined]) machine.heap.store([result], name, found);
    }
    return [result];
  },
};

function follow(from: Value, keys: readonly Value[], { heap, consumer }: Machine): Value {
  return keys.reduce((map, key) => {
    // A map's own key, used to fetch its member, says nothing of how the key is printed.
    consumer.lose(key.filter((atom) => atom.kind !== "reference" || atom.node !== atom.node.parent?.keys));
    return heap.member(map, key);
  }, from);
}

function withMissingAs(missing: Value, value: Value): Value {
  return mapAtoms(value, (atom) => (atom.kind === "literal" && atom.value === null ? missing : [atom]));
}
