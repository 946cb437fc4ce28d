import { expressionsAt } from "../../hcl/edit/syntax.js";
import { deepMarks, possibleValues } from "../../terraform/values/inspect.js";
import { Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import type { Release } from "../release.js";
import { mergeValues } from "../values/merge.js";
import type { SetEntry } from "./entry.js";
import type { EntryOutcome } from "./outcome.js";

/** The entry as it is in each other branch of a conditional that gives its value, and what Helm makes of that. */
export function otherBranches({ provider }: Release, entry: SetEntry): ReadonlyMap<SetEntry, EntryOutcome> {
  const entries = possibleValues(entry.value)
    .filter((value) => value !== entry.value && isWrittenAsBranch(value))
    .filter((value) => (deepMarks(value) & Mark.placeholder) === 0)
    .map((value) => ({ ...entry, value, certain: false }));
  if (entries.length === 0) return new Map();
  return mergeValues({ documents: [], entries, provider: provider.major }).outcomes;
}

/** The entry, and then the same under the name of each other branch of a conditional. */
export function withOtherNames(entry: SetEntry): SetEntry[] {
  const name = entry.object.members.get("name")?.value;
  const others = name ? possibleValues(name).slice(1).filter(isWrittenAsBranch) : [];
  return [
    entry,
    ...others.flatMap((other) =>
      other.kind === "string" ? { ...entry, name: other.text, certain: false } : [],
    ),
  ];
}

/** A branch that only passes a value on is often guarded by a test of that value. */
function isWrittenAsBranch({ origin: { file, start, node } }: Value): boolean {
  return expressionsAt(file, start).some(
    (around) => around.kind === "conditional" && (around.whenTrue === node || around.whenFalse === node),
  );
}
