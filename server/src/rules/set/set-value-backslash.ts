import { escapeValue } from "../../helm/edit/escape-value.js";
import { valueText } from "../../helm/set/value-text.js";
import { isInvalidEscape } from "../../terraform/values/text.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { atValue } from "./entry-places.js";

export const setValueBackslash = defineRule({
  id: "set-value-backslash",
  severity: "warning",
  docs: {
    what: "Finds backslashes that Helm drops from a `set` value.",
    why: `Helm takes each backslash as an escape and removes it, so a Windows path, a regular expression or a password arrives damaged. It must reach Helm doubled, which is four in a quoted HCL string.

Only a value with a backslash before a letter or digit is reported, since one before punctuation is usually a deliberate escape.`,
    bad: String.raw`set = [{ name = "pattern", value = "^\\d+$" }]`,
    good: String.raw`set = [{ name = "pattern", value = "^\\\\d+$" }]`,
  },

  *checkValues(release) {
    for (const entry of release.entries) {
      const text = valueText(entry);
      if (!text || text.chars.startsWith("{")) continue;
      const escapes = [...text.chars.matchAll(/\\(.?)/gs)];
      if (!escapes.some(([, escaped]) => /[a-z0-9]/i.test(escaped ?? ""))) continue;
      // An escape that HCL itself rejects is a syntax error first.
      if (text.runs.some(isInvalidEscape)) continue;
      const lost = escapes
        .filter(([, escaped]) => escaped !== "\\" && escaped !== ",")
        .map(({ index }) => index);
      yield {
        ...atValue(release, entry),
        message: `${quoted(entry.name)} loses its backslashes: Helm reads each as an escape. Double them.`,
        fixes: [
          { title: "Double the backslashes", safe: false, edits: escapeValue(release, entry, text, lost) },
        ],
      };
    }
  },
});
