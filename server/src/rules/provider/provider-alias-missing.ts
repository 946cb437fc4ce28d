import { isJsonFile } from "../../hcl/edit/layout.js";
import { findItem, literalString, traversalNames } from "../../hcl/query.js";
import { configuredName, passedProvider, providerNameOf } from "../../helm/provider-configuration.js";
import { declaredName } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Module } from "../../terraform/modules/module.js";
import { requiredProviders } from "../../terraform/provider-version.js";
import { terragruntMentions } from "../../terraform/terragrunt.js";
import { replace } from "../../text/edit.js";
import { nearest } from "../../text/nearest.js";
import { type Span, textOf } from "../../text/source.js";
import { defineRule, type Problem } from "../rule.js";

const example = (alias: string) => `provider "helm" {
  alias = "staging"

  kubernetes = {
    config_path    = "~/.kube/config"
    config_context = "staging"
  }
}

resource "helm_release" "app" {
  provider = helm.${alias}

  name       = "app"
  repository = "https://charts.example.com"
  chart      = "app"
  version    = "1.2.3"
}`;

export const providerAliasMissing = defineRule({
  id: "provider-alias-missing",
  severity: "error",
  docs: {
    what: "Finds releases that name a provider alias which does not exist.",
    why: `Terraform says "Provider configuration not present", and suggests that one was removed. A child module inherits only the default configuration: each alias has to be passed in the call's \`providers\`.

A module whose callers are not at hand is accepted, and so is a root to which Terragrunt may add generated files.`,
    bad: example("stagign"),
    good: example("staging"),
  },

  *checkValues({ resource }) {
    const written = resource.declaration.attribute("provider");
    if (!written) return;
    yield* follow(providerNameOf(resource), written.file.span(written.attribute.value), resource.instance);
  },
});

function* follow(name: string, at: Span, instance: ModuleInstance): Iterable<Problem> {
  const { module, caller } = instance;
  const configured = module.declarations("provider").map(configuredName);
  if (!name.includes(".") || configured.includes(name)) return;
  const passed = caller && passedProvider(caller.declaration, name);
  if (passed) return yield* follow(passed.name, passed.span, caller.instance);

  const expected = expectedAliases(module);
  if (!caller && (expected.includes(name) || !instance.isDeployable)) return;
  if (!caller && terragruntMentions(instance.configuration.sources, module.directory, "generate")) return;
  const [provider, alias = ""] = name.split(".");
  const others = [...configured, ...expected].flatMap((other) =>
    other !== name && other.startsWith(`${provider}.`) ? other.slice(other.indexOf(".") + 1) : [],
  );
  const meant = expected.includes(name) ? undefined : nearest(alias, others);
  const cause = caller
    ? `module.${declaredName(caller.declaration)} is not given ${name}`
    : `no provider "${provider}" block has alias = "${alias}"`;
  const remedy = caller ? "Pass it in the call's providers." : "Add one, or correct the name.";
  const canRename = meant && textOf(at) === name && !isJsonFile(at.file);
  yield {
    at,
    // With no block for the provider at all, a script may write them.
    severity: caller || module.declarations("provider", provider).length > 0 ? "error" : "warning",
    message: `Plan will fail: ${cause}. ${meant ? `Did you mean ${provider}.${meant}?` : remedy}`,
    fixes: [
      {
        title: `Change to ${provider}.${meant}`,
        safe: false,
        edits: canRename ? [replace(at, `${provider}.${meant}`)] : undefined,
      },
    ],
  };
}

/** The `configuration_aliases`, which a caller has to pass. */
function expectedAliases(module: Module): string[] {
  return [...requiredProviders(module).values()].flatMap(({ attribute: { value } }) => {
    const list = value.kind === "object" ? findItem(value, "configuration_aliases")?.value : undefined;
    if (list?.kind !== "tuple") return [];
    return list.items.map((item) => literalString(item) ?? traversalNames(item).join("."));
  });
}
