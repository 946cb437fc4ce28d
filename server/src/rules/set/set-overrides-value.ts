import { isDeepStrictEqual } from "node:util";
import { inputArgument } from "../../helm/values/node.js";
import { plainValue } from "../../helm/values/tree.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { defineRule } from "../rule.js";
import { placeName, quoted } from "../wording.js";
import { atName } from "./entry-places.js";

export const setOverridesValue = defineRule({
  id: "set-overrides-value",
  severity: "hint",
  docs: {
    what: "Points out `set` entries that override a different value from `values`, or from another kind of entry.",
    why: `Wherever they stand in the block, \`values\` come first, then \`set\`, \`set_list\`, \`set_sensitive\` and \`set_wo\`. So editing the overridden value has no effect. That is often meant, which is why it is a hint. Filling in an empty value is accepted.`,
    bad: `values = [yamlencode({ replicaCount = 3 })]
set    = [{ name = "replicaCount", value = "1" }]`,
    good: "values = [yamlencode({ replicaCount = 1 })]",
  },

  *checkValues(release) {
    for (const [entry, { assignments }] of release.outcomes) {
      const node = assignments[0]?.node;
      const earlier = node?.overrode;
      if (!entry.certain || !node || !earlier || earlier.kind === "map" || hasMark(earlier, Mark.placeholder))
        continue;
      if (earlier.input.form === "entry" && earlier.input.kind === entry.kind) continue;
      const value = plainValue(earlier);
      const isEmpty =
        earlier.kind !== "unknown" && (value === null || value === "" || isDeepStrictEqual(value, []));
      // Integers from `set` and from YAML differ only in their type here.
      const isSame =
        node.kind === "scalar" && earlier.kind === "scalar" && String(node.value) === String(earlier.value);
      if (isEmpty || isSame) continue;
      const place = atName(entry);
      const outranked = inputArgument(earlier.input);
      yield {
        ...place,
        message: `The value of ${quoted(entry.name)} ${placeName(earlier.span, place.at)} has no effect: ${entry.kind} always overrides ${outranked}. Give it in one place.`,
      };
    }
  },
});
