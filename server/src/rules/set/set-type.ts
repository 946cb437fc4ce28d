import { quoteString } from "../../hcl/edit/quote.js";
import { escapeValue } from "../../helm/edit/escape-value.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { toText } from "../../terraform/values/convert.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import type { Value } from "../../terraform/values/value.js";
import { type Edit, replace } from "../../text/edit.js";
import { nearest } from "../../text/nearest.js";
import { defineRule, type Severity, type Verdict } from "../rule.js";
import { quoted } from "../wording.js";
import { placed } from "./entry-places.js";

export const setType = defineRule({
  id: "set-type",
  severity: "warning",
  docs: {
    what: 'Finds a `type` that the provider rejects, and `type = "literal"`.',
    why: `\`type\` is \`"auto"\` or \`"string"\`. Provider 3 also takes \`"literal"\`, which is not Helm's \`--set-literal\`: it reads \`NAME: VALUE\` as YAML and stores the result under the unsplit name. So \`a.b\` stays one key, \`yes\` becomes a boolean, and text after \` #\` is lost.

Where \`"literal"\` happens to give the text unchanged, it is only \`info\`.`,
    bad: 'set = [{ name = "config.motd", value = "a,b", type = "literal" }]',
    good: String.raw`set = [{ name = "config.motd", value = "a\\,b", type = "string" }]`,
  },

  *checkValues(release) {
    for (const entry of release.entries) {
      const { type, object } = entry;
      const site = object.members.get("type")?.site;
      if (!type || !site || hasMark(type, Mark.placeholder)) continue;
      if (release.outcomes.get(entry)?.error?.code === "invalid-type") {
        yield { ...placed(entry, site), ...unknownType(release, entry, type) };
      } else if (knownString(type) === "literal") {
        yield { ...placed(entry, site), ...literalType(release, entry) };
      }
    }
  },
});

function unknownType(release: Release, entry: SetEntry, type: Value): Verdict {
  const written = knownString(type);
  const meant = written === "literal" ? "string" : (nearest(written ?? "", ["auto", "string"]) ?? "auto");
  return {
    severity: "error",
    message: `Plan will fail: provider ${release.provider.major} has no type ${quoted(written ?? type.kind)} in ${entry.kind}. Use "string", or "auto" for numbers and booleans.`,
    fixes: [{ title: `Use type "${meant}"`, safe: true, edits: retype(release, entry, meant) }],
  };
}

function literalType(release: Release, entry: SetEntry): Verdict {
  const { error, assignments } = release.outcomes.get(entry) ?? {};
  const name = quoted(entry.name);
  const verdict = (severity: Severity, problem: string): Verdict => ({
    severity,
    message: `${problem}. Use type "string" and escape the value.`,
    fixes: [{ title: 'Use type "string"', safe: false, edits: retype(release, entry, "string") }],
  });
  if (error)
    return verdict("error", `Apply will fail: "literal" reads the value of ${name} as YAML, which it is not`);
  if (/[.[]/.test(entry.name.chars))
    return verdict(
      "warning",
      `${name} never reaches the chart: "literal" stores the whole name as one top-level key`,
    );
  const node = assignments?.[0]?.node;
  const isChanged = node?.kind === "scalar" && node.value !== toText(entry.value)?.chars;
  return isChanged
    ? verdict("warning", `The value of ${name} arrives changed: "literal" reads it as YAML`)
    : verdict("info", `The value of ${name} may arrive changed: "literal" reads it as YAML`);
}

/** Text that was meant literally needs escapes under any other type. */
function retype(release: Release, entry: SetEntry, type: string): Edit[] | undefined {
  const site = entry.object.members.get("type")?.site;
  const text = toText(entry.value);
  if (site?.node?.kind !== "template" || !text) return undefined;
  const special = [...text.chars.matchAll(/^\{|[\\,]/g)].map(({ index }) => index);
  const needsEscapes = knownString(entry.type) === "literal" && (special.length > 0 || !text.isKnown);
  const escapes = needsEscapes ? escapeValue(release, entry, text, special) : [];
  return escapes && [replace(site, quoteString(type)), ...escapes];
}
