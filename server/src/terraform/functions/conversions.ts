import { convert, toSet } from "../values/convert.js";
import { deepMarks } from "../values/inspect.js";
import { boolValue, withMarks } from "../values/make.js";
import { hasMark, Mark } from "../values/marks.js";
import { Text } from "../values/text.js";
import type { Type } from "../values/type.js";
import type { UnknownValue, Value } from "../values/value.js";
import { defineFunction, type FunctionTable } from "./function.js";

export const conversionFunctions: FunctionTable = {
  tostring: conversionTo({ kind: "string" }),
  tonumber: conversionTo({ kind: "number" }),
  tobool: conversionTo({ kind: "bool" }),

  tolist: defineFunction(1, (args) => {
    const value = args.at(0);
    if (value.kind === "null" || value.kind === "unknown") return value;
    return { ...args.partialList(0), items: args.unified(args.partialList(0).items), isSet: false };
  }),

  toset: defineFunction(1, (args) => {
    const value = args.at(0);
    if (value.kind === "null" || value.kind === "unknown") return value;
    return toSet({ ...args.partialList(0), items: args.unified(args.partialList(0).items) });
  }),

  tomap: defineFunction(1, (args) => {
    const value = args.at(0);
    if (value.kind === "null" || value.kind === "unknown") return value;
    const map = args.partialMap(0);
    const values = args.unified(Array.from(map.members.values(), (member) => member.value));
    const members = Array.from(
      map.members,
      ([key, member], index) => [key, { ...member, value: values[index] ?? member.value }] as const,
    );
    return { ...map, members: new Map(members) };
  }),

  sensitive: defineFunction(1, (args) => withMarks(args.at(0), Mark.sensitive)),

  nonsensitive: defineFunction(1, (args) => reveal(args.at(0))),

  issensitive: defineFunction(1, (args) => {
    const value = args.known(0);
    args.marks &= ~Mark.sensitive;
    const isSensitive = hasMark(
      value.kind === "string" ? { marks: deepMarks(value) } : value,
      Mark.sensitive,
    );
    // Terraform marks more collections as a whole than is tracked here.
    if (!isSensitive && deepMarks(value) & Mark.sensitive) args.giveUp();
    return boolValue(isSensitive, args.origin);
  }),
};

function conversionTo(type: Type) {
  return defineFunction(1, (args) => convert(args.at(0), type));
}

/** Goes to any depth, because marks that Terraform keeps on a whole collection are kept on its members here. */
function reveal(value: Value, done = new Map<Value, Value>()): Value {
  if (!(deepMarks(value) & Mark.sensitive)) return value;
  let revealed = done.get(value);
  if (!revealed) done.set(value, (revealed = revealParts(unmark(value), done)));
  return revealed;
}

function revealParts(value: Value, done: Map<Value, Value>): Value {
  switch (value.kind) {
    case "string": {
      const runs = value.text.runs.map((run) => unmark(run.hole ? { ...run, hole: unmark(run.hole) } : run));
      return { ...value, text: new Text(runs), encodes: value.encodes && reveal(value.encodes, done) };
    }
    case "list":
      return {
        ...value,
        items: value.items.map((item) => reveal(item, done)),
        rest: value.rest?.map(unmark),
      };
    case "map": {
      const members = Array.from(
        value.members,
        ([key, member]) => [key, { ...member, value: reveal(member.value, done) }] as const,
      );
      return { ...value, members: new Map(members), rest: value.rest?.map(unmark) };
    }
    default:
      return value;
  }
}

function unmark<T extends Pick<UnknownValue, "marks">>(marked: T): T {
  return { ...marked, marks: marked.marks & ~Mark.sensitive };
}
