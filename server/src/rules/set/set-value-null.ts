import { hasMark, Mark } from "../../terraform/values/marks.js";
import { replace } from "../../text/edit.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { atValue } from "./entry-places.js";

export const setValueNull = defineRule({
  id: "set-value-null",
  severity: "warning",
  docs: {
    what: "Finds `set` entries whose value is `null` or missing.",
    why: `Terraform's \`null\` neither skips the entry nor removes the key. Provider 2 rejects it, and provider 3 hands Helm an empty string in place of the chart's default.

The string \`"null"\` removes a default. To skip an entry, leave it out of the list. A variable whose default is \`null\` is left to its callers.`,
    bad: 'set = [{ name = "securityContext.runAsUser", value = null }]',
    good: 'set = [{ name = "securityContext.runAsUser", value = "null" }]',
  },

  *checkValues(release) {
    for (const entry of release.entries) {
      const { value, object, certain } = entry;
      const error = release.outcomes.get(entry)?.error;
      const name = quoted(entry.name);
      if (!certain || hasMark(value, Mark.placeholder | Mark.assumed)) continue;
      if (error?.code === "null-item") {
        yield {
          ...atValue(release, entry),
          severity: "error",
          message: `Plan will fail: the list of ${name} holds a null. Leave it out, or use compact().`,
        };
      }
      const site = object.members.get("value")?.site;
      // A block without a value is still being typed, and Terraform's own validation names it.
      if (value.kind !== "null" || (!site && error)) continue;
      const isLiteral = site?.node?.kind === "literal" && entry.kind === "set" && !entry.type;
      yield {
        ...atValue(release, entry),
        severity: error ? "error" : "warning",
        message: error
          ? `Plan will fail: ${name} needs a value, and gets null. Leave the entry out, or write "null" to remove the key.`
          : `${name} is set to an empty string, not left out: that is what the provider makes of ${site ? "null" : "a missing value"}. Leave the entry out, or write "null" to remove the key.`,
        fixes: [
          {
            title: 'Remove the key with "null"',
            safe: false,
            edits: isLiteral ? [replace(site, '"null"')] : undefined,
          },
        ],
      };
    }
  },
});
