import { helmModulesIfAble } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { literalString } from "../hcl/query.js";
import { releasesIn } from "../helm/module.js";
import { isSecretEntry, type SetEntry } from "../helm/set/entry.js";
import { declaredName } from "../terraform/modules/declaration.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import { sensitiveCallsIn } from "../terraform/modules/sensitive-calls.js";
import { sensitiveVariablesOf } from "../terraform/modules/variable.js";
import type { Span } from "../text/source.js";

/** Where the code of some modules writes out what it calls sensitive, whatever that is named and whoever reads it. */
export function declaredSecrets(engine: Engine, directories: Iterable<string>): Span[] {
  const modules = [...new Set(directories)].flatMap((directory) => helmModulesIfAble(engine, directory));
  const instances = new Set(modules.flatMap(({ instance }) => [instance, instance.root]));
  const entries = releasesIn(modules).flatMap((release) => release.entries);
  return [
    ...[...instances].flatMap(sensitiveVariables),
    ...[...instances].flatMap(markedLiterals),
    ...entries.flatMap(secretLiteral),
  ];
}

/** Their defaults, and what variables files assign to them. */
function sensitiveVariables(instance: ModuleInstance): Span[] {
  const { root } = instance;
  const variables = sensitiveVariablesOf(instance);
  const names = new Set(variables.map(declaredName));
  const varFiles = instance === root ? root.configuration.varFiles : [];
  return [
    ...variables
      .flatMap((variable) => variable.attribute("default") ?? [])
      .filter(({ attribute: { value } }) => value.kind !== "literal" && literalString(value) !== "")
      .map(({ file, attribute }) => file.span(attribute.value)),
    ...varFiles.flatMap(({ source, body }) =>
      body.attributes.filter(({ name }) => names.has(name.text)).map((attribute) => source.span(attribute)),
    ),
  ];
}

/** The strings that are given to `sensitive` as they are. */
function markedLiterals({ module }: ModuleInstance): Span[] {
  return sensitiveCallsIn(module).flatMap(({ file, call }) =>
    call.arguments.flatMap((argument) => (literalString(argument) ? file.span(argument) : [])),
  );
}

function secretLiteral(entry: SetEntry): Span[] {
  const site = isSecretEntry(entry) ? entry.object.members.get("value")?.site : undefined;
  return site?.node?.kind === "template" && literalString(site.node) ? [site] : [];
}
