import { ownershipOf } from "../../helm/edit/ownership.js";
import type { Release } from "../../helm/release.js";
import type { ValuesPath } from "../../helm/values/node.js";
import { mayBeSet, walk } from "../../helm/values/tree.js";
import { toBool } from "../../terraform/values/convert.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { MapValue, Member, Value } from "../../terraform/values/value.js";
import { defineRule, type Problem } from "../rule.js";
import { placeName } from "../wording.js";
import { checkDocuments, quotedPath } from "./documents.js";

const FIRST = '{ image = { repository = "example.com/app" } }';
const SECOND = '{ image = { tag = "v2" } }';

export const valuesMergeShallow = defineRule({
  id: "values-merge-shallow",
  severity: "hint",
  docs: {
    what: "Finds nested keys that Terraform's `merge` drops before Helm gets them.",
    why: `\`merge\` looks only at the top level: of two maps under one key, the later replaces the earlier. Helm merges the items of \`values\` at every depth, so give each map as an item of its own.

Replacing a map can be the intent, so this is a hint. It is a warning where both maps are written for this release alone and always apply, since the lost keys can then never have an effect. A map that is empty, switched off or of another \`type\` is accepted, and so is a key that the release sets elsewhere.`,
    bad: `values = [yamlencode(merge(\n  ${FIRST},\n  ${SECOND},\n))]`,
    good: `values = [\n  yamlencode(${FIRST}),\n  yamlencode(${SECOND}),\n]`,
  },

  checkValues: (release) =>
    checkDocuments(release, function* ({ root, value, certain }) {
      if (!root || !certain || value.kind !== "string" || !value.encodes) return;
      for (const { path, node } of walk(root)) {
        if (node.from?.kind !== "map") continue;
        for (const [name, member] of node.from.members) {
          if (member.replaces) yield* judge(release, [...path, name], member);
        }
      }
    }),
});

function* judge(release: Release, path: ValuesPath, later: Member): Generator<Problem> {
  const { key, value } = later;
  if (value.kind !== "map" || value.members.size === 0 || hasMark(value, Mark.sensitive)) return;
  for (let earlier = later.replaces; earlier?.value.kind === "map"; earlier = earlier.replaces) {
    if (choosesAnotherKind(earlier.value, value)) return;
    const lost = lostKeys(earlier.value, value, path).filter((each) => !mayBeSet(release.values, each));
    const [first] = lost;
    if (!first || hasMark(earlier.value, Mark.sensitive)) continue;
    const at = key.span ?? value.origin;
    const others = lost.length > 1 ? ` and ${lost.length - 1} more` : "";
    yield {
      at,
      severity: [earlier.value, value].every((map) => alwaysAppliesHereAlone(release, map))
        ? "warning"
        : "hint",
      message: `Helm never gets ${quotedPath(first)}${others}, given ${placeName(earlier.value.origin, at)}: merge() replaces the whole of ${quotedPath(path)}. To keep both, give each map as its own item of values.`,
    };
    return;
  }
}

/** The other keys of a feature do not outlive a change of its type, or its being switched off. */
function choosesAnotherKind(earlier: MapValue, later: MapValue): boolean {
  const enabled = later.members.get("enabled")?.value;
  const [before, after] = [earlier, later].map(({ members }) => knownString(members.get("type")?.value));
  return (
    (!!enabled && toBool(enabled) === false) ||
    (before !== undefined && after !== undefined && before !== after)
  );
}

/** The keys that a deep merge would have kept. */
function lostKeys(earlier: MapValue, later: MapValue, path: ValuesPath): ValuesPath[] {
  return [...earlier.members].flatMap(([name, { value }]) => {
    const kept = later.members.get(name)?.value;
    if (!kept) return value.kind === "null" || hasMark(value, Mark.placeholder) ? [] : [[...path, name]];
    const areMaps = value.kind === "map" && kept.kind === "map" && kept.members.size > 0;
    return areMaps ? lostKeys(value, kept, [...path, name]) : [];
  });
}

function alwaysAppliesHereAlone(release: Release, map: Value): boolean {
  const isFixed =
    !hasMark(map, Mark.assumed) &&
    !release.resource.argument("for_each") &&
    !release.resource.argument("count");
  return isFixed && ownershipOf(release, map.origin)?.isConditional === false;
}
