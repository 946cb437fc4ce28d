import { evaluate } from "../terraform/evaluate/evaluate.js";
import { declaredName } from "../terraform/modules/declaration.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import { sensitiveCallsIn } from "../terraform/modules/sensitive-calls.js";
import { sensitiveVariablesOf } from "../terraform/modules/variable.js";
import { toText } from "../terraform/values/convert.js";
import { deepMarks, partsOf, possibleValues } from "../terraform/values/inspect.js";
import { hasMark, Mark } from "../terraform/values/marks.js";
import type { Text } from "../terraform/values/text.js";
import { originOf, type Value } from "../terraform/values/value.js";
import { once, oncePer } from "../text/once.js";
import { leavesOf } from "./leaves.js";
import { redact, SecretIndex, wordsOf } from "./redaction.js";
import type { Release } from "./release.js";
import { secretParts } from "./secrets.js";
import { maskSecrets } from "./values/mask.js";
import { walk } from "./values/tree.js";

/** Their text is taken leaf by leaf, since the keys of a document that is sensitive as a whole are no secret. */
const INPUT_ARGUMENT = /^(values|set|set_\w+)$/;

/** The sensitive text that a message about a module instance or a release could quote. */
export interface SensitiveText {
  readonly indexes: readonly SecretIndex[];
  readonly hide: (message: string) => string;
}

/** That of the sensitive variables and `sensitive(…)` calls, its own and its callers'. */
export const sensitiveTextOfInstance = oncePer((instance: ModuleInstance): SensitiveText => {
  const own = new SecretIndex(secretsIn([...sensitiveVariables(instance), ...resultsOfSensitive(instance)]));
  const inherited = instance.caller ? sensitiveTextOfInstance(instance.caller.instance).indexes : [];
  const indexes = [own, ...inherited].filter(({ isEmpty }) => !isEmpty);
  return { indexes, hide: (message) => redact(message, indexes, () => false) };
});

/** That of its instance, and all that its own arguments hold. */
export const sensitiveTextOfRelease = oncePer((release: Release): SensitiveText => {
  const inherited = sensitiveTextOfInstance(release.resource.instance).indexes;
  const own = [
    ...secretsIn(plainArguments(release)),
    ...inputTexts(release).flatMap(secretParts),
    // A fix can build another path from one step of a name.
    ...release.entries.flatMap(({ name }) => secretParts(name).flatMap(wordsOf)),
  ].filter((secret) => !inherited.some((index) => index.has(secret)));
  const indexes = [new SecretIndex(own), release.chart.secrets, ...inherited].filter(
    ({ isEmpty }) => !isEmpty,
  );
  const open = once(() => new Set(openTexts(release).flatMap(wordsOf)));
  return { indexes, hide: (message) => redact(message, indexes, (word) => open().has(word)) };
});

function sensitiveVariables(instance: ModuleInstance): Value[] {
  return sensitiveVariablesOf(instance).flatMap(
    (it) => instance.variable(declaredName(it), originOf(it.file, it.block)) ?? [],
  );
}

function resultsOfSensitive({ module, scope }: ModuleInstance): Value[] {
  return sensitiveCallsIn(module).map(({ file, call }) => evaluate(call, file, scope));
}

function plainArguments({ resource }: Release): Value[] {
  return resource.declaration
    .attributes()
    .map(({ attribute }) => attribute.name.text)
    .flatMap((name) => (INPUT_ARGUMENT.test(name) ? [] : (resource.argument(name)?.value ?? [])));
}

function inputTexts(release: Release): Text[] {
  const leaves = leavesOf(release).filter(({ value }) => value?.kind !== "bool");
  return [...release.entries.map(({ name }) => name), ...leaves.flatMap(({ text }) => text ?? [])];
}

/** The strings and numbers in values. The keys of a sensitive map say what it holds, and are left out. */
function secretsIn(values: readonly Value[]): string[] {
  const secrets: string[] = [];
  // Values share their parts, so each is visited once.
  const sensitive = new Set<Value>();
  const mixed = new Set(values);
  for (const value of mixed) {
    if (hasMark(value, Mark.sensitive)) sensitive.add(value);
    else if (value.kind === "string") for (const part of secretParts(value.text)) secrets.push(part);
    else if (deepMarks(value) & Mark.sensitive) for (const part of partsOf(value)) mixed.add(part);
  }
  for (const value of sensitive) {
    for (const part of [...partsOf(value), ...possibleValues(value)]) sensitive.add(part);
    if (value.kind === "string" || value.kind === "number") secrets.push(toText(value)?.chars ?? "");
  }
  return secrets;
}

/** What the release says without a mark. A weak password such as "admin" must not mask the key of that name. */
function openTexts(release: Release): string[] {
  const { declaration, type, name } = release.resource;
  const texts = [...plainArguments(release).flatMap((value) => toText(value) ?? []), ...inputTexts(release)];
  const keys = release.documents.flatMap(({ root }) =>
    Array.from(root ? walk(maskSecrets(root)) : [], ({ path }) => String(path.at(-1) ?? "")),
  );
  return [
    type,
    name,
    ...declaration.attributes().map(({ attribute }) => attribute.name.text),
    ...keys,
    ...texts.map(({ runs }) => runs.map((run) => (hasMark(run, Mark.sensitive) ? "\n" : run.text)).join("")),
  ];
}
