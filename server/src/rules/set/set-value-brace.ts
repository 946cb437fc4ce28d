import { escapeExpression, escapeValue } from "../../helm/edit/escape-value.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { unescapedOffsets, valueText } from "../../helm/set/value-text.js";
import { stringPlaceOf } from "../../helm/values/string-places.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE, type Text } from "../../terraform/values/text.js";
import { textOf } from "../../text/source.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { unknownJsonShape } from "./collection-text.js";
import { atValue, checkEntryValues, failure, pathOf, restsOnPlaceholder } from "./entry-places.js";
import { encodedValue, moveToValuesFix } from "./move-to-values.js";

/** The start of a JSON object, a Go template or a YAML flow map. */
const NOT_A_LIST = /^\{(\{|\s*["'][^"']*["']\s*[:=]|\s*[\w./-]+: |\s*\n)/;

export const setValueBrace = defineRule({
  id: "set-value-brace",
  severity: "warning",
  docs: {
    what: "Finds `set` values that start with a brace without being meant as a list.",
    why: `Helm reads a value that starts with \`{\` as a list. JSON, a Go template or a password that starts so arrives as a list of fragments, or fails at apply. \`{}\` is not empty either: it gives a list of one empty string.

Escape the brace and any commas where the chart wants text, and use \`values\` where it wants a map. \`{a,b}\` is accepted as a deliberate list, except as an annotation or label.`,
    bad: String.raw`set = [{ name = "podAnnotations.logging", value = "{\"format\":\"json\"}" }]`,
    good: String.raw`set = [{ name = "podAnnotations.logging", value = "\\{\"format\":\"json\"}" }]`,
  },

  checkValues: (release) =>
    checkEntryValues(release, function* (entry, outcome) {
      const text = valueText(entry);
      const isUnknownJson = unknownJsonShape(entry.value) === "map";
      if (!text || !(text.chars.startsWith("{") || isUnknownJson)) return;
      const name = quoted(entry.name);
      const place = atValue(release, entry);
      // For a key in the plural, the default "{}" is meant as Helm's empty list, and is no placeholder.
      const isEmptyList = entry.name.chars.endsWith("s") && textOf(entry.value.origin) === '"{}"';
      if (text.chars.trimEnd() === "{}" && restsOnPlaceholder(entry) && !isEmptyList) return;
      if (text.chars === "{}") {
        const message = `${name} gets a list of one empty string, not an empty list or map: that is how Helm reads "{}". Give it through values.`;
        yield { ...place, message };
        return;
      }

      const error = outcome?.error;
      const fails = error?.part === "value";
      const needsText =
        !!stringPlaceOf(pathOf(entry) ?? []) ||
        (hasMark(text, Mark.sensitive) && entry.kind !== "set" && !text.chars.includes(HOLE));
      if (!fails && !needsText && !isUnknownJson && !NOT_A_LIST.test(text.chars)) return;
      const isAttribute = isUnknownJson && !encodedValue(entry.value);
      const move = needsText || isAttribute ? undefined : moveToValuesFix(release, entry);
      const site = isUnknownJson ? entry.object.members.get("value")?.site : undefined;
      const escape = {
        title: "Escape the value, so that it stays text",
        safe: false,
        edits: site ? escapeExpression(site) : escapeValue(release, entry, text, specialOffsets(text)),
      };
      const problem = fails
        ? `${failure(entry, error.crash)}: Helm reads the value of ${name}`
        : `${name} arrives as a list, not as ${move?.edits ? "a map" : "text"}: Helm reads the value`;
      yield {
        ...place,
        message: `${problem} as a list, since it starts with a brace. Escape it, or give it through values.`,
        severity: fails ? "error" : "warning",
        // Only the user knows whether the chart wants JSON text or a map.
        fixes: move?.edits ? [move, escape] : [escape],
      };
    }),
});

/** Whether the list that Helm makes of an entry is this rule's to explain. */
export function isListByMistake(entry: SetEntry): boolean {
  const chars = valueText(entry)?.chars ?? "";
  return chars === "{}" || NOT_A_LIST.test(chars);
}

/** A backslash before a comma shows that the author has escaped some of it already. */
function specialOffsets({ chars }: Text): number[] {
  if (chars.includes("\\,")) return [0, ...unescapedOffsets(chars, ",")];
  return [...chars.matchAll(/^\{|[\\,]/g)].map(({ index }) => index);
}
