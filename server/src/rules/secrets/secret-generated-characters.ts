import { setField } from "../../hcl/edit/collection.js";
import { quoteString } from "../../hcl/edit/quote.js";
import { entriesAt, escapeExpression } from "../../helm/edit/escape-value.js";
import { valueText } from "../../helm/set/value-text.js";
import { isResource, type ResourceInstance } from "../../terraform/modules/resource.js";
import { toBool } from "../../terraform/values/convert.js";
import { knownString } from "../../terraform/values/inspect.js";
import { originOf } from "../../terraform/values/value.js";
import { encloses } from "../../text/source.js";
import { defineRule, type ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";

const GENERATORS = new Set(["random_password", "random_string"]);
/** The random provider's, which it also uses for an empty `override_special`. */
const DEFAULT_SPECIAL = "!@#$%&*()-_=+[]{}<>:?";

const example = (special: string) =>
  `resource "random_password" "admin" {\n  length           = 24\n  override_special = "${special}"\n}\n\nresource "helm_release" "app" {\n  name  = "app"\n  chart = "oci://registry.example.com/app:1.2.3"\n\n  set_sensitive = [{ name = "auth.password", value = random_password.admin.result }]\n}\n`;

export const secretGeneratedCharacters = defineRule({
  id: "secret-generated-characters",
  severity: "warning",
  docs: {
    what: "Finds generated passwords that can hold a character which Helm's `set` syntax reads.",
    why: `\`set_sensitive\` parses its value as \`set\` does. A comma ends it, and the error prints the password. A backslash is dropped, so the chart gets another password. A brace at the start opens a list. Whether it happens depends on what is drawn, so the code works in one environment and fails in the next.

The default characters of \`random_password\` hold no comma or backslash, but about one password in 80 starts with a brace. That alone is reported as \`info\`. Escaping keeps the password, and changing \`override_special\` draws a new one.`,
    bad: example("-_,"),
    good: example("-_"),
  },

  *checkValues(release) {
    for (const entry of release.entries) {
      const site = entry.object.members.get("value")?.site;
      for (const [offset, { hole, via }] of valueText(entry)?.entries() ?? []) {
        const { target, path } = hole?.reference ?? {};
        if (!site || !isResource(target) || !GENERATORS.has(target.type) || path?.[0] !== "result") continue;
        const special = specialCharacters(target);
        const harm = harmOf(special, offset === 0, quoted(entry.name));
        if (!harm) continue;
        const expression = entry.value.kind === "unknown" ? site : via?.[0]?.expression;
        const isWhole = entry.value.kind === "unknown" || via?.[0]?.value.kind === "unknown";
        const own = expression && isWhole && encloses(site, expression) ? expression : undefined;
        const isShared = entriesAt(release, site).length > 1;
        yield {
          at: own ?? site,
          via: entry.object.origin,
          severity: /[,\\]/.test(special) ? "warning" : "info",
          message: `${harm.consequence}: ${target.address} can ${harm.cause}. Escape it, or generate it without that character.`,
          fixes: [
            {
              title: "Escape the password",
              safe: false,
              preferred: true,
              edits: own && !isShared ? escapeExpression(own) : undefined,
            },
            withoutSyntaxCharacters(target, special),
          ],
        };
      }
    }
  },
});

/** Empty where there are none, or where they are not known. */
function specialCharacters(generator: ResourceInstance): string {
  const enabled = generator.argument("special")?.value;
  if (enabled && enabled.kind !== "null" && toBool(enabled) !== true) return "";
  const given = generator.argument("override_special")?.value;
  if (!given || given.kind === "null" || knownString(given) === "") return DEFAULT_SPECIAL;
  return knownString(given) ?? "";
}

function harmOf(special: string, startsValue: boolean, name: string) {
  const fails = "Apply can fail and print the password";
  if (special.includes(","))
    return { consequence: fails, cause: `hold a comma, at which Helm ends the value of ${name}` };
  if (special.includes("\\"))
    return { consequence: `${name} can get another password`, cause: "hold a backslash, which Helm drops" };
  if (!startsValue || !special.includes("{")) return undefined;
  return { consequence: fails, cause: `start with a brace, which makes Helm read ${name} as a list` };
}

function withoutSyntaxCharacters({ declaration }: ResourceInstance, special: string): ProposedFix {
  const kept = special.replace(/[,\\{]/g, "");
  const block = originOf(declaration.file, declaration.block);
  return {
    title: "Generate a new password without such characters",
    safe: false,
    preferred: false,
    edits: kept ? setField(block, "override_special", quoteString(kept)) : undefined,
  };
}
