import { ownershipOf } from "../../helm/edit/ownership.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { replace } from "../../text/edit.js";
import { type Span, textOf } from "../../text/source.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { atValue, placed } from "./entry-places.js";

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
      const branch = nullBranch(release, entry);
      if (branch) {
        const consequence =
          release.provider.major === 2
            ? `Plan will fail where this branch is taken: ${name} needs a value`
            : `${name} is set to an empty string where this branch is taken: null does not skip an entry`;
        yield { ...placed(entry, branch), message: `${consequence}. Make the whole entry conditional.` };
        continue;
      }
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

/** The `null` of `value = a ? b : null`, unless a loop, a conditional or `count` may drop the entry then. */
function nullBranch(release: Release, { object, certain, value }: SetEntry): Span | undefined {
  const { file, node } = object.members.get("value")?.site ?? {};
  // What a module that is not installed does with the entry is unknown.
  if (release.resource.declaration.block.type.text === "module") return undefined;
  if (!certain || !file || node?.kind !== "conditional") return undefined;
  if (value.kind !== "unknown" && !hasMark(value, Mark.assumed)) return undefined;
  const branch = [node.whenTrue, node.whenFalse].find((it) => it.kind === "literal" && it.value === null);
  if (!branch || ownershipOf(release, object.origin)?.isConditional !== false) return undefined;
  const count = release.resource.argument("count")?.site;
  return count && textOf(count).includes(textOf(file.span(node.condition))) ? undefined : file.span(branch);
}
