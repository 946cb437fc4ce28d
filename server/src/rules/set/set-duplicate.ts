import { isDeepStrictEqual } from "node:util";
import { literalString } from "../../hcl/query.js";
import { removeEntry } from "../../helm/edit/entry.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { plainValue } from "../../helm/values/tree.js";
import type { Origin } from "../../terraform/values/value.js";
import { encloses, textOf } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";
import { placeName, quoted } from "../wording.js";
import { atName, pathOf } from "./entry-places.js";

export const setDuplicate = defineRule({
  id: "set-duplicate",
  severity: "warning",
  docs: {
    what: "Finds two `set` entries for one key.",
    why: `Only one of them counts. Provider 3 takes the last. Provider 2 orders its blocks by a checksum of their text, so the first can win, and editing either value can change which.

In provider 3, overriding through \`concat(defaults, extra)\` is accepted. A repeat with the same value is only a hint.`,
    bad: `set = [
  { name = "replicaCount", value = "2" },
  { name = "replicaCount", value = "3" },
]`,
    good: 'set = [{ name = "replicaCount", value = "3" }]',
  },

  *checkValues(release) {
    // Outcomes are in the order in which the provider applies them.
    const winners = new Map<string, SetEntry>();
    for (const entry of [...release.outcomes.keys()].reverse()) {
      const path = entry.certain && pathOf(entry);
      if (!path) continue;
      const key = JSON.stringify([entry.kind, path]);
      const winner = winners.get(key);
      if (winner) yield* judgeLoser(release, entry, winner);
      else winners.set(key, entry);
    }
  },
});

function* judgeLoser(release: Release, loser: SetEntry, winner: SetEntry): Generator<Problem> {
  const name = quoted(loser.name);
  const [lost, won] = [loser, winner].map((entry) => release.outcomes.get(entry));
  const isLoop = sharesFixedName(loser, winner);
  const other = isLoop
    ? "in another pass of the loop"
    : placeName(winner.name.span ?? winner.object.origin, loser.name.span);
  const edits = removeEntry(release, loser);
  if (haveSameValue(release, loser, winner)) {
    const message = `${name} is set to the same value again ${other}. Remove one.`;
    const safe = ["name", "value"].every((field) => isAlwaysSame(loser, winner, field));
    if (edits)
      yield {
        ...atName(loser),
        severity: "hint",
        message,
        fixes: [{ title: "Remove this entry", safe, edits }],
      };
    return;
  }
  // `on ? "key" : "unused"` is how an entry is switched off where it cannot be left out.
  if ([loser, winner].every(({ object }) => object.members.get("name")?.site?.node?.kind === "conditional"))
    return;
  if (release.provider.major === 3 && !isLoop && !shareOneList(release, loser, winner)) return;
  const order =
    release.provider.major === 3 ? "the last one wins" : "provider 2 picks by a checksum, not by order";
  const isSure = !lost?.orderUnknown && !won?.orderUnknown;
  yield {
    ...atName(loser),
    message: `This entry ${isSure ? "has" : "may have"} no effect: ${name} is also set ${other}, and ${order}. ${isLoop ? "Give each pass its own name or index" : "Keep one"}.`,
    // Which value is the right one is the user's to say.
    fixes: [{ title: "Remove this entry", safe: false, preferred: false, edits }],
  };
}

function haveSameValue({ outcomes }: Release, a: SetEntry, b: SetEntry): boolean {
  const [first, second] = [a, b].map((entry) => outcomes.get(entry)?.assignments[0]?.node);
  if (!first || !second) return false;
  if (first.kind === "unknown" || second.kind === "unknown")
    return textOf(a.value.origin) === textOf(b.value.origin);
  return isDeepStrictEqual(plainValue(first), plainValue(second));
}

/** Two variables that are equal here can differ for another caller. */
function isAlwaysSame(a: SetEntry, b: SetEntry, field: string): boolean {
  const [first, second] = [a, b].map(({ object }) => object.members.get(field)?.site);
  if (!first || !second || first.node === second.node) return false;
  const isLiteral = ({ node }: Origin) =>
    node?.kind === "literal" || (node?.kind === "template" && literalString(node) !== undefined);
  return (
    (isLiteral(first) && isLiteral(second)) ||
    (first.file === second.file && textOf(first) === textOf(second))
  );
}

/** A loop whose name does not depend on the element. */
function sharesFixedName(a: SetEntry, b: SetEntry): boolean {
  const [first, second] = [a, b].map(({ object }) => object.members.get("name")?.site?.node);
  return first === second && first?.kind === "template" && literalString(first) !== undefined;
}

function shareOneList({ resource }: Release, a: SetEntry, b: SetEntry): boolean {
  const list = resource.argument(a.kind)?.value.origin;
  return list?.node?.kind === "tuple" && [a, b].every(({ object }) => encloses(list, object.origin));
}
