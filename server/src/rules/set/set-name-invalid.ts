import type { SetEntry } from "../../helm/set/entry.js";
import { parseSetName } from "../../helm/set/name.js";
import type { EntryError } from "../../helm/set/outcome.js";
import { unescapedOffsets } from "../../helm/set/value-text.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { defineRule, type Verdict } from "../rule.js";
import { quoted } from "../wording.js";
import { atName, failure, quotedPart } from "./entry-places.js";

/** What comes along when a name is copied from a command line or a template, and why it matters. */
const LEFTOVERS: readonly (readonly [RegExp, string])[] = [
  [/^\s*--set(-\w+)?\s+/, "the flag becomes part of the key"],
  [/^\.?Values\./, "names start below .Values"],
  [/^\.+(?=[^.])/, "a name cannot start with a dot"],
  [/(?<=[^.\\])\.+$/, "a name cannot end in a dot"],
  [/(?<=[^\\]\.)\.+/, "there is no key between the two dots"],
  [/^\s+|(?<=\S)\s+$/, "the space becomes part of the key"],
  [/(?<=[\w\]]):$/, "the colon becomes part of the key"],
];

export const setNameInvalid = defineRule({
  id: "set-name-invalid",
  severity: "warning",
  supersedes: ["chart-key-unread", "chart-value-schema"],
  docs: {
    what: "Finds `set` names that Helm rejects or stores where no chart looks.",
    why: `A name is a path from the top of the values. What is copied along from a command line, a template or a YAML file becomes part of it: \`--set\`, \`.Values.\`, a space or a colon. An empty key drops the value without a word or fails, depending on the provider, and a comma or more than 30 levels fails at apply.`,
    bad: 'set = [{ name = ".Values.image.tag", value = "v2" }]',
    good: 'set = [{ name = "image.tag", value = "v2" }]',
  },

  *checkValues(release) {
    for (const entry of release.entries) {
      if (hasMark(entry.name, Mark.placeholder) || knownString(entry.type) === "literal") continue;
      const error = release.outcomes.get(entry)?.error;
      const verdict = judge(entry, error?.part === "name" || error?.code === "empty-key" ? error : undefined);
      if (verdict) yield { ...atName(entry), ...verdict };
    }
  },
});

function judge(entry: SetEntry, error: EntryError | undefined): Verdict | undefined {
  const { name } = entry;
  const severity = error ? "error" : "warning";
  const consequence = error
    ? `${failure(entry, error.crash)} on ${quoted(name)}`
    : `${quoted(name)} never reaches the chart`;
  for (const [pattern, cause] of LEFTOVERS) {
    const match = pattern.exec(name.chars);
    if (!match) continue;
    const edits = rewriteText(name, match.index, match.index + match[0].length, "");
    const title = match[0].trim() ? `Remove ${quotedPart(name, match[0])}` : "Remove the space";
    return {
      severity,
      message: `${consequence}: ${cause}. ${title}.`,
      fixes: [{ title, safe: false, edits }],
    };
  }
  if (error && unescapedOffsets(name.chars, ",").length > 0) {
    return {
      severity,
      message: `${consequence}: a comma ends a name. Give each key an entry of its own, or escape the comma.`,
    };
  }
  if (error?.code === "too-deep")
    return { severity, message: `${consequence}: provider 2 allows 30 levels. Give it through values.` };
  const isTyped = entry.object.members.has("name") && name.length > 0;
  const hasEmptyKey = parseSetName(name).some((segment) => segment.kind === "key" && segment.key === "");
  return isTyped && hasEmptyKey && !/\.\[/.test(name.chars)
    ? { severity, message: `${consequence}: one of its keys is empty.` }
    : undefined;
}
