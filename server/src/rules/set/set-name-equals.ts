import { setField } from "../../hcl/edit/collection.js";
import { quoteString } from "../../hcl/edit/quote.js";
import { entriesAt } from "../../helm/edit/escape-value.js";
import { unescapedOffsets, valueText } from "../../helm/set/value-text.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { Text } from "../../terraform/values/text.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { atName } from "./entry-places.js";

export const setNameEquals = defineRule({
  id: "set-name-equals",
  severity: "warning",
  supersedes: ["set-name-escaping", "set-name-invalid"],
  docs: {
    what: "Finds `set` names that hold an equals sign.",
    why: `Helm ends the name at its first \`=\`, and all the rest becomes the start of the value. It happens when \`--set key=value\` is copied into \`name\`, and nothing fails.

A name that ends in a flag, such as \`args[0]=--level\`, is accepted, since it gives \`--level=VALUE\`.`,
    bad: 'set = [{ name = "logging.level=debug", value = "true" }]',
    good: 'set = [{ name = "logging.level", value = "debug" }]',
  },

  *checkValues(release) {
    for (const entry of release.entries) {
      const { name, object } = entry;
      const [equals] = unescapedOffsets(name.chars, "=");
      const value = valueText(entry);
      if (equals === undefined || !value) continue;
      const rest = name.slice(equals + 1);
      if (rest.chars.startsWith("-") && value.length > 0) continue;

      const cut = rewriteText(name, equals, name.length, "");
      const isOwn = entriesAt(release, object.members.get("value")?.site).length === 1;
      const moved =
        isOwn && rest.isKnown && rest.length > 0
          ? setField(object.origin, "value", quoteString(rest.chars))
          : undefined;
      const valueIsFiller = ["", "true", rest.chars].includes(value.chars);
      yield {
        ...atName(entry),
        message: `${quoted(name.slice(0, equals))} is set to ${quoted(Text.concat([rest, Text.computed("="), value]))}: Helm ends a name at its first equals sign. Keep only the key in name.`,
        fixes: [
          {
            title: `Move ${quoted(rest)} to value`,
            safe: false,
            preferred: valueIsFiller,
            edits: cut && moved && [...cut, ...moved],
          },
          {
            title: `Remove ${quoted(name.slice(equals))} from the name`,
            safe: false,
            preferred: rest.length === 0,
            edits: cut,
          },
        ],
      };
    }
  },
});
