import { headerOf, helmDeclarations, settingsOf } from "../../helm/provider-parts.js";
import { type ProviderVersions, providerVersions } from "../../helm/provider-versions.js";
import { type Addition, ADDITIONS } from "../../knowledge/provider-schema.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { underConstraint } from "./versions.js";

export const providerArgumentTooNew = defineRule({
  id: "provider-argument-too-new",
  severity: "error",
  docs: {
    what: "Finds arguments and blocks that the selected version of the Helm provider does not have yet.",
    why: `The provider's documentation shows its newest version, while a lock file or a constraint can hold an older one. Terraform then says "Unsupported argument", and not which version would have it.

\`upgrade_install\` came in 2.15, is missing from 3.0, and is back in 3.1.`,
    bad: underConstraint("~> 2.12.0", "upgrade_install = true"),
    good: underConstraint("~> 2.15", "upgrade_install = true"),
  },

  *checkModule({ instance, provider }) {
    const versions = providerVersions(instance);
    if (!versions.isKnown) return;
    for (const helm of helmDeclarations(instance.module)) {
      const { owner, declaration } = helm;
      const whole = { path: owner, name: owner, at: headerOf(declaration.file, declaration.block) };
      const settings = [whole, ...settingsOf(helm)];
      // A release's `set_wo` has a rule to itself, and the revision goes with it.
      const hasWriteOnly =
        provider.major === 2 && settings.some(({ path }) => path === "helm_release.set_wo");
      const reported: string[] = [];
      for (const { path, name, at } of settings) {
        const addition = ADDITIONS.get(path);
        const needed = addition && versionNeeded(addition, versions);
        if (!needed || (hasWriteOnly && name.startsWith("set_wo"))) continue;
        if (reported.some((outer) => `${path}.`.startsWith(`${outer}.`))) continue;
        reported.push(path);
        const limit = quoted(versions.constraints.map(({ text }) => text).join(", "));
        const [cause, remedy] = versions.locked
          ? [`the lock file selects ${versions.locked.version}`, "Upgrade it with terraform init -upgrade."]
          : [`the constraint ${limit} rules that out`, "Allow a newer version."];
        yield {
          at,
          message: `Plan will fail: ${name} needs Helm provider ${needed} or later, but ${cause}. ${remedy}`,
        };
      }
    }
  },
});

function versionNeeded({ since, gap }: Addition, versions: ProviderVersions): string | undefined {
  if (!versions.allows(`>= ${since}`)) return since;
  return gap && versions.allows(`>= ${gap.from}`) && !versions.allows(`>= ${gap.until}`)
    ? gap.until
    : undefined;
}
