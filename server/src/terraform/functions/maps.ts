import { groupBy } from "../../text/collections.js";
import { access } from "../values/access.js";
import { withAlternatives } from "../values/alternatives.js";
import { asDefault } from "../values/convert.js";
import { sortedMembers } from "../values/inspect.js";
import { listValue, mapValue, stringValue } from "../values/make.js";
import { hasMark, Mark } from "../values/marks.js";
import type { Value } from "../values/value.js";
import { defineFunction, type FunctionTable } from "./function.js";

export const mapFunctions: FunctionTable = {
  lookup: defineFunction([2, 3], (args) => {
    const target = args.at(0);
    if (target.kind !== "unknown") args.partialMap(0);
    const key = args.text(1);
    const found = access(target, args.at(1), args.origin);
    const isMissing = (value: Value) => value.kind === "unknown" && value.failure?.at === args.origin;
    const others = found.alternatives?.filter((other) => !isMissing(other));
    if (!isMissing(found)) return others ? { ...found, alternatives: others } : found;
    args.marks |= key.marks;
    // The fallback is there for an empty default, so it is no placeholder unless it is empty too.
    args.marks &= ~Mark.placeholder;
    const fallback = args.values[2] ?? args.reject("the map has no such key");
    return withAlternatives(hasMark(target, Mark.assumed) ? asDefault(fallback) : fallback, others);
  }),

  keys: defineFunction(1, (args) => {
    const map = args.map(0);
    const keys = sortedMembers(map).map(({ key }) => stringValue(key, key.span ?? args.origin));
    return listValue(keys, args.origin, map.marks);
  }),

  values: defineFunction(1, (args) => {
    const values = sortedMembers(args.map(0)).map((member) => member.value);
    return listValue(values, args.origin);
  }),

  transpose: defineFunction(1, (args) => {
    const pairs = sortedMembers(args.map(args.known(0))).flatMap(({ key, value }) =>
      args
        .items(value)
        .map((item) => ({ key: args.text(item), value: stringValue(key, key.span ?? args.origin) })),
    );
    args.spend(pairs.length);
    const members = groupBy(pairs, ({ key }) => key.chars).map((group) => ({
      key: group[0].key,
      value: listValue(
        group.map(({ value }) => value),
        args.origin,
      ),
    }));
    return mapValue(members, args.origin);
  }),

  zipmap: defineFunction(2, (args) => {
    const keys = args.items(0);
    const values = args.orderedItems(1);
    if (keys.length !== values.length) args.reject("the lists differ in length");
    const members = values.map((value, index) => {
      const key = args.knownText(keys[index] ?? args.giveUp());
      args.marks |= key.marks;
      return { key, value };
    });
    return mapValue(members, args.origin);
  }),
};
