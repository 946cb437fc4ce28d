import { isJsonFile } from "../../hcl/edit/layout.js";
import { helmDeclarations, scopeOf, settingsOf } from "../../helm/provider-parts.js";
import { providerVersions } from "../../helm/provider-versions.js";
import type { ProviderMajor } from "../../helm/set/entry.js";
import { blockTypeOf, PARTS } from "../../knowledge/provider-schema.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { defineRule, type Problem } from "../rule.js";
import { checkForProvider2 } from "./syntax-for-2.js";
import { checkForProvider3 } from "./syntax-for-3.js";
import { isNeededAround, referenceUses } from "./syntax-uses.js";
import { underConstraint, whySelected } from "./versions.js";

export const providerSyntax = defineRule({
  id: "provider-syntax",
  severity: "error",
  supersedes: ["syntax-error"],
  docs: {
    what: "Finds the syntax of one major version of the Helm provider where another is selected, and half-migrated code.",
    why: `| Provider 2 | Provider 3 |
| --- | --- |
| \`set { }\`, \`set_list { }\`, \`set_sensitive { }\` | One list of each: \`set = [{ }]\` |
| \`dynamic "set"\` | A \`for\` expression |
| \`postrender { }\`, \`experiments { }\` | \`postrender = { }\`, \`experiments = { }\` |
| \`kubernetes { exec { } }\` | \`kubernetes = { exec = { } }\` |
| \`registry { }\` | \`registries = [{ }]\` |
| \`metadata[0].name\` | \`metadata.name\` |

The lock file selects the major, or else the constraints of the root and its local modules. Where they admit both, \`provider-constraint\` reports that instead, unless the code mixes the two and so runs on neither.

The fix for \`set\` is unsafe, since the two majors order entries differently. \`tfhelm migrate\` converts whole modules.`,
    bad: underConstraint("~> 3.0", 'set {\n  name  = "replicaCount"\n  value = "2"\n}'),
    good: underConstraint("~> 3.0", 'set = [{ name = "replicaCount", value = "2" }]'),
  },

  *checkModule({ instance }) {
    const major = majorToRunOn(instance);
    if (!major) return;
    const why = whySelected(providerVersions(instance));
    const check = major === 3 ? checkForProvider3 : checkForProvider2;
    for (const helm of helmDeclarations(instance.module)) {
      if (isJsonFile(helm.declaration.file)) continue;
      const scope = scopeOf(helm, instance);
      const written = new Set(settingsOf(helm).map(({ name }) => name));
      for (const part of PARTS[helm.owner]) {
        if (written.has(part.argument) || written.has(blockTypeOf(part)))
          yield* check({ ...helm, part, scope, why });
      }
    }
    yield* checkReferences(instance, major, why);
  },
});

/** Undefined while either major will do, or the constraint is all that is wrong. */
function majorToRunOn(instance: ModuleInstance): ProviderMajor | undefined {
  const versions = providerVersions(instance);
  // Provider 0.x also ran on Terraform 0.11, which did not tell blocks from arguments.
  if (!versions.isKnown || !versions.allows(">= 1")) return undefined;
  if (!versions.allows(">= 3")) return 2;
  return !versions.allows("< 3") || isNeededAround(instance, 3) ? 3 : undefined;
}

function* checkReferences(instance: ModuleInstance, major: ProviderMajor, why: string): Iterable<Problem> {
  const [shape, remedy] =
    major === 3 ? ["one object, not a list", "Remove the index."] : ["a list of one object", "Add [0]."];
  for (const { major: needed, at, name, edits, isGuarded } of referenceUses(instance)) {
    if (needed === major) continue;
    const addsSplat = edits.some(({ text }) => text.endsWith("[*]"));
    yield {
      at,
      severity: isGuarded ? "warning" : "error",
      message: `${isGuarded ? "This always gives the fallback" : "Plan will fail"}: ${why}, in which ${name.split(" ").at(-1)} is ${shape}. ${addsSplat ? "Add [*] to make a list of it." : remedy}`,
      fixes: [{ title: `Read it as provider ${major} gives it`, safe: !isGuarded, edits }],
    };
  }
}
