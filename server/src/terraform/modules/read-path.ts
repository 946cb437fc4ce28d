import { withMarks } from "../values/make.js";
import type { Value } from "../values/value.js";

/** The part of a value at a path, where the code spells it out. */
export function readPath(value: Value | undefined, path: readonly (string | number)[]): Value | undefined {
  let current = value;
  for (const [index, step] of path.entries()) {
    if (!current) return undefined;
    const { marks, reference } = current;
    let part: Value | undefined;
    if (current.kind === "map") part = current.members.get(String(step))?.value;
    else if (current.kind === "list" && !current.isSet && !current.rest?.length)
      part = current.items[Number(step)];
    else if (current.kind === "unknown")
      return reference?.target.read([...reference.path, ...path.slice(index)]);
    current = part && withMarks(part, marks);
  }
  return current;
}
