import type { Marks } from "../../terraform/values/marks.js";
import { Text } from "../../terraform/values/text.js";
import type { Value } from "../../terraform/values/value.js";
import { MAX_DEPTH, MAX_NODES } from "../../text/yaml/syntax.js";
import type { ValuesMember, ValuesNode } from "./node.js";
import type { Reading, Trace } from "./reading.js";

/** What Helm reads back from `yamlencode(value)` or `jsonencode(value)`. */
export function readEncoded(encoded: Value, { input, span, marks }: Trace): Reading {
  let budget = MAX_NODES;

  function convert(value: Value, inherited: Marks, depth: number): ValuesNode {
    const base = { input, span: value.origin, marks: inherited | value.marks, from: value };
    budget = depth > MAX_DEPTH ? -1 : budget - 1;
    if (budget < 0) return { kind: "scalar", value: null, ...base };
    switch (value.kind) {
      case "null":
        return { kind: "scalar", value: null, ...base };
      case "bool":
      case "number":
        return { kind: "scalar", value: value.value, ...base };
      case "unknown":
        return { kind: "unknown", text: Text.hole(value), holes: [value], ...base };
      case "string": {
        const { text } = value;
        const marked = { ...base, marks: base.marks | text.marks };
        if (text.isKnown) return { kind: "scalar", value: text.chars, ...marked };
        return { kind: "unknown", text, holes: text.holes, ...marked };
      }
      case "list": {
        const items = value.items.map((item) => convert(item, base.marks, depth + 1));
        return { kind: "list", items, open: !!value.rest?.length, ...base };
      }
      case "map": {
        const members = new Map<string, ValuesMember>();
        for (const [name, { key, value: member }] of value.members) {
          if (key.isKnown) members.set(name, { key, node: convert(member, base.marks, depth + 1) });
        }
        return {
          kind: "map",
          members,
          open: !!value.rest?.length || members.size < value.members.size,
          ...base,
        };
      }
    }
  }

  const node = convert(encoded, marks, 0);
  if (budget >= 0) return { node };
  return {
    error: { code: "limit", message: `it has more than ${MAX_NODES} values or ${MAX_DEPTH} levels`, span },
  };
}
