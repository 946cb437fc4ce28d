import { rewriteText } from "../../terraform/rewrite.js";
import { deepMarks } from "../../terraform/values/inspect.js";
import { Mark } from "../../terraform/values/marks.js";
import type { Text } from "../../terraform/values/text.js";
import { allOrNone } from "../../text/collections.js";
import type { Edit } from "../../text/edit.js";
import { defineRule } from "../rule.js";
import { atName } from "../set/entry-places.js";
import { quoted } from "../wording.js";
import { copiesValuesToMetadata, isMaskable } from "./masking.js";

const example = (name: string) =>
  `variable "token" {\n  type      = string\n  sensitive = true\n}\n\nresource "helm_release" "app" {\n  name  = "app"\n  chart = "oci://registry.example.com/app:1.2.3"\n\n  set_sensitive = [{ name = "${name}", value = var.token }]\n}\n`;

export const setSensitiveUnmasked = defineRule({
  id: "set-sensitive-unmasked",
  severity: "warning",
  docs: {
    what: "Finds `set_sensitive` names that the provider fails to mask.",
    why: `To mask a value in \`metadata\`, the provider splits its name at every dot and walks through maps. It finds nothing for a name with an escape or a list index, so the secret stays, and the plan of each later update prints it.

Use a key without dots or indexes, or point the chart at an existing Secret. On provider 3, \`set_wo\` takes any name.`,
    bad: example(String.raw`secrets.oidc\\.token`),
    good: example("secrets.oidcToken"),
  },

  *checkRelease(release) {
    if (!copiesValuesToMetadata(release)) return;
    for (const entry of release.entries) {
      const { kind, name, value } = entry;
      if (kind !== "set_sensitive" || isMaskable(name.chars)) continue;
      // Plain text such as `env[0].name` is often written beside the secret that it belongs to.
      const isPlain = value.origin.node?.kind === "template" && value.kind === "string" && value.text.isKnown;
      const isLabel = (isPlain && !value.reference) || name.chars.endsWith("].name");
      if (isLabel && !(deepMarks(value) & Mark.sensitive)) continue;
      const isNeedless = !/\\[\\.[,=]|\[/.test(name.chars);
      const cause = /(?<!\\)\[/.test(name.chars) ? "a list index" : "an escape";
      const remedy = isNeedless
        ? "Remove the backslash, which is not needed here."
        : `Use ${release.provider.major === 3 ? "set_wo, " : ""}a plain key or an existing Secret.`;
      yield {
        ...atName(entry),
        message: `The plan of each update will print the secret in ${quoted(name)}: the provider cannot mask a name with ${cause}. ${remedy}`,
        fixes: isNeedless ? [{ title: "Remove the backslash", safe: true, edits: withoutEscapes(name) }] : [],
      };
    }
  },
});

function withoutEscapes(name: Text): Edit[] | undefined {
  const edits = [...name.chars.matchAll(/\\/g)].map(({ index }) => rewriteText(name, index, index + 1, ""));
  return allOrNone(edits);
}
