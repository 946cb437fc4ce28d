import { removeItem } from "../../hcl/edit/body.js";
import { isJsonFile } from "../../hcl/edit/layout.js";
import { isHeldBelowFromAbove } from "../../helm/provider-above.js";
import {
  headerOf,
  helmDeclarations,
  helmProviderBlocks,
  type Setting,
  settingsOf,
} from "../../helm/provider-parts.js";
import { type ProviderVersions, providerVersions } from "../../helm/provider-versions.js";
import { REMOVALS } from "../../knowledge/provider-schema.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import type { ProviderConstraint } from "../../terraform/provider-version.js";
import { originOf } from "../../terraform/values/value.js";
import type { Edit } from "../../text/edit.js";
import type { Span } from "../../text/source.js";
import { defineRule, type Problem, type ProposedFix } from "../rule.js";
import { quoted } from "../wording.js";
import { isForOldTerraform, requireHelm, takesRequirement } from "./add-constraint.js";
import { inlineRepository } from "./inline-repository.js";
import { replaceLoadConfigFile, replaceSetString } from "./leftover-fixes.js";
import { underConstraint, whySelected } from "./versions.js";

export const providerLeftover = defineRule({
  id: "provider-leftover",
  severity: "error",
  docs: {
    what: "Finds settings from Helm provider 0.x and 1.x, which much-copied examples still teach.",
    why: `| Leftover | Gone in | Now |
| --- | --- | --- |
| \`install_tiller\`, \`service_account\` and Tiller's other settings | 1.0 | Nothing: Helm 3 has no Tiller |
| \`load_config_file\` | 2.0 | \`config_path\`, or nothing |
| \`set_string\` | 2.0 | \`set\` with \`type = "string"\` |
| \`data "helm_repository"\` | 2.0 | The URL, in the release's \`repository\` |
| \`version\` in the provider block | Deprecated | \`required_providers\` |

The finding is an error where the provider cannot have the setting, a warning where only a machine with an old provider can still run the code, and \`info\` where the code is held to a version that has it, also by a module in a folder above that does not call this one. A constraint that holds the provider at 0.x is a warning itself.`,
    bad: underConstraint(
      "~> 2.17",
      `provider "helm" {
  install_tiller = false

  kubernetes {
    config_path = "~/.kube/config"
  }
}`,
    ),
    good: underConstraint(
      "~> 2.17",
      `provider "helm" {
  kubernetes {
    config_path = "~/.kube/config"
  }
}`,
    ),
  },

  *checkModule({ instance }) {
    const versions = providerVersions(instance);
    if (!versions.isKnown) return;
    for (const helm of helmDeclarations(instance.module)) {
      for (const setting of settingsOf(helm)) {
        yield* leftover(setting, instance, () => settingFix(setting));
      }
    }
    for (const data of instance.module.declarations("data", "helm_repository")) {
      const name = "helm_repository";
      const at = headerOf(data.file, data.block);
      yield* leftover({ path: name, name, at }, instance, () => ({
        title: "Use the URL in its place",
        safe: false,
        edits: inlineRepository(data),
      }));
    }
    yield* oldConstraints(instance, versions);
  },
});

function* leftover(
  { path, name, at }: { path: string; name: string; at: Span },
  instance: ModuleInstance,
  fix: () => ProposedFix,
): Iterable<Problem> {
  const removal = REMOVALS.get(path);
  if (!removal) return;
  const { major, instead } = removal;
  const versions = providerVersions(instance);
  const fixes = isJsonFile(at.file) ? [] : [fix()];
  if (!versions.allows(`>= ${major}`)) {
    const message = `This stops working when you upgrade to Helm provider ${major}, which has no ${name}. ${instead}`;
    // The old provider still acts on the others, and takes `type` and URLs from 1.2.
    const isReplaceable = ["set_string", "helm_repository"].includes(name) && versions.allows(">= 1.2");
    yield isReplaceable
      ? { at, severity: "info", message, fixes }
      : { at, severity: "info", message: `${message} Keep it until then.` };
  } else if (versions.allows(`< ${major}`) && isHeldBelowFromAbove(instance, major)) {
    const message = `This works only under the old constraint in a folder above: ${name} was removed in Helm provider ${major}. ${instead}`;
    yield {
      at,
      severity: "info",
      message,
      fixes: fixes.map((each) => ({ ...each, safe: false, preferred: false })),
    };
  } else if (versions.allows(`< ${major}`)) {
    const message = `Plan fails after a fresh init: ${name} was removed in Helm provider ${major}, and nothing holds an older one. ${instead}`;
    yield { at, severity: "warning", message, fixes: fixes.map((each) => ({ ...each, safe: false })) };
  } else {
    yield {
      at,
      message: `Plan will fail: ${whySelected(versions)}, which has no ${name}. ${instead}`,
      fixes,
    };
  }
}

function settingFix(setting: Setting): ProposedFix {
  const { name, item, at, parent } = setting;
  if (name === "set_string") {
    const edits = item.kind === "block" ? replaceSetString(at.file, item) : undefined;
    return { title: 'Use set with type = "string"', safe: false, edits };
  }
  const replacement = name === "load_config_file" && replaceLoadConfigFile(originOf(at.file, parent));
  // These can say something that the user still wants, in another place.
  const isMoved = ["max_history", "reuse", "client_certificate", "client_key", "load_config_file"].includes(
    name,
  );
  return replacement || { title: `Remove ${name}`, safe: !isMoved, edits: removeItem(at.file, item) };
}

function* oldConstraints(instance: ModuleInstance, versions: ProviderVersions): Iterable<Problem> {
  const { module } = instance;
  const own = versions.constraints.filter((constraint) => constraint.module === module);
  for (const constraint of own) {
    const { text, span: at, from } = constraint;
    if (![1, 2, 3].some((major) => constraint.admits(major)) && constraint.admits(0)) {
      yield {
        at,
        severity: "warning",
        message: `This works only where Tiller still runs: ${quoted(text)} holds the Helm provider at 0.x, which speaks only Helm 2. Move the releases to Helm 3, and require a current provider in required_providers.`,
      };
    } else if (from === "provider" && !isForOldTerraform(instance)) {
      yield {
        at,
        severity: "info",
        message:
          "Terraform warns at every run: version in a provider block is deprecated. Move it to required_providers.",
        fixes: [
          {
            title: "Move it to required_providers",
            safe: takesRequirement(instance),
            edits: moveVersions(module, own),
          },
        ],
      };
    }
  }
}

/** All at once, since a module can have only one `required_providers`. */
function moveVersions(module: Module, own: readonly ProviderConstraint[]): Edit[] | undefined {
  const written = helmProviderBlocks(module).flatMap((provider) => provider.attribute("version") ?? []);
  if (!written[0] || written.some(({ file }) => isJsonFile(file))) return undefined;
  const added = requireHelm(module, [...new Set(own.map(({ text }) => text))].join(", "), written[0].file);
  return added && [...added, ...written.flatMap(({ file, attribute }) => removeItem(file, attribute))];
}
