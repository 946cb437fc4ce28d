import type { ValuesNode } from "../../helm/values/node.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { defineRule } from "../rule.js";
import { placeName, quoted } from "../wording.js";
import { atName, failure, restsOnPlaceholder } from "./entry-places.js";

export const setConflict = defineRule({
  id: "set-conflict",
  severity: "error",
  docs: {
    what: "Finds `set` entries that need a map or list where another value stands, or that replace one with a single value.",
    why: `A key cannot be both a value and a map. When the deeper entry comes second, provider 2 fails with "interface conversion" and provider 3 crashes. When it comes first, it is dropped without a word. An empty key in \`values\`, such as \`annotations:\` with nothing below, is null, and is in the way too.

Replacing a map with \`"null"\` is accepted.`,
    bad: `set = [
  { name = "image", value = "example.com/app" },
  { name = "image.tag", value = "v2" },
]`,
    good: `set = [
  { name = "image.repository", value = "example.com/app" },
  { name = "image.tag", value = "v2" },
]`,
  },

  *checkValues(release) {
    for (const [entry, { error, assignments }] of release.outcomes) {
      if (!entry.certain || restsOnPlaceholder(entry)) continue;
      const place = atName(entry);
      const name = quoted(entry.name);
      const obstacle = error?.code === "conflict" ? error.conflictsWith : undefined;
      if (error && obstacle && !hasMark(obstacle, Mark.placeholder)) {
        const message = `${failure(entry, error.crash)}: ${name} leads through ${shapeName(obstacle)}, set ${placeName(obstacle.span, place.at)}. Change one of the two.`;
        yield { ...place, message };
      }

      const replaced = replacedMap(assignments[0]?.node);
      if (!replaced) continue;
      const message = `The keys below ${name}, set ${placeName(replaced.span, place.at)}, are lost: this entry replaces their map with one value. Set a key inside it.`;
      yield { ...place, severity: "warning", message };
    }
  },
});

/** The map whose keys a single value wipes out. A null or an empty string is meant to do that. */
function replacedMap(node: ValuesNode | undefined): ValuesNode | undefined {
  if (node?.kind !== "scalar" || node.value === null || node.value === "") return undefined;
  const { overrode } = node;
  return overrode?.kind === "map" && overrode.members.size > 0 ? overrode : undefined;
}

function shapeName(node: ValuesNode): string {
  if (node.kind === "unknown") return "a single value";
  if (node.kind !== "scalar") return `a ${node.kind}`;
  if (node.value === null) return "a null";
  return `a ${typeof node.value === "bigint" ? "number" : typeof node.value}`;
}
