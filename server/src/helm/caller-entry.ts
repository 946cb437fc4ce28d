import { expressionsAt } from "../hcl/edit/syntax.js";
import { findItem } from "../hcl/query.js";
import { isInstalledPath } from "../terraform/modules/installed.js";
import { type MapValue, originOf } from "../terraform/values/value.js";

/**
 * An installed module mostly copies its caller's `{ name, value }` objects into entries. Such an entry is
 * placed at the caller's object, so that findings, fixes and hover land on text that the user can change.
 */
export function atCallersObject(entry: MapValue): MapValue {
  if (!isInstalledPath(entry.origin.file.path)) return entry;
  for (const field of ["name", "value"]) {
    const source = entry.members.get(field)?.value.origin;
    if (!source || isInstalledPath(source.file.path)) continue;
    const object = expressionsAt(source.file, source.start)
      .filter((node) => node.kind === "object")
      .findLast((node) => findItem(node, "name") && findItem(node, field)?.value.start === source.start);
    if (!object) continue;
    const members = [...entry.members].map(([key, member]) => {
      const item = findItem(object, key);
      return [key, item ? { ...member, site: originOf(source.file, item.value) } : member] as const;
    });
    return { ...entry, origin: originOf(source.file, object), members: new Map(members) };
  }
  return entry;
}
