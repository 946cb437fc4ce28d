import { formatObject, indentLines } from "../../../hcl/edit/layout.js";
import { unusedName } from "../../../hcl/edit/quote.js";
import type { ProviderMajor } from "../../../helm/set/entry.js";
import { secretNaming } from "../../../knowledge/secret-names.js";
import type { Module } from "../../../terraform/modules/module.js";
import { printList } from "../draft.js";
import { pathExpression, wordExpression } from "./expression.js";
import { type Flag, secondsOf, STRING_ARGUMENTS, SWITCH_ARGUMENTS, VALUE_FLAGS } from "./flags.js";
import { COMPUTED, VARIABLE, variable } from "./shell.js";
import { type PastedEntry, PastedValues } from "./values.js";

export interface Installation {
  /** The words after `install` or `upgrade` that are not flags. */
  readonly operands: readonly string[];
  readonly flags: readonly Flag[];
  /** The URL for each name that `helm repo add` gave. */
  readonly repositories: ReadonlyMap<string, string>;
  readonly isCut: boolean;
}

const LEADING_ARGUMENTS = ["name", "repository", "chart", "version", "namespace", "create_namespace"];
/** Read elsewhere, or without effect on the release. */
const SETTLED_FLAGS = new Set([...VALUE_FLAGS, "install", "debug", "repo", "name", "generate-name"]);

/** The `helm_release` and the variables that it lacks, not yet aligned. Undefined when no chart is named. */
export function writeRelease(
  installation: Installation,
  module: Module,
  provider: ProviderMajor,
): string | undefined {
  const { operands, flags } = installation;
  const given = (name: string) => flags.findLast((flag) => flag.name === name)?.value;
  const chart = operands[operands.length > 1 ? 1 : 0];
  if (!chart || chart.includes(COMPUTED)) return undefined;
  const named = operands.length > 1 ? operands[0] : given("name");
  const name = named && !named.includes(COMPUTED) ? named : variable("release_name");

  const values = new PastedValues(flags);
  const notes = [...values.caveats];
  const notCarried = [...values.notCarried];
  const settings = new Map([
    ["name", wordExpression(name)],
    ...chartArguments(chart, given("repo"), installation, notes),
  ]);
  for (const flag of flags.filter((each) => !SETTLED_FLAGS.has(each.name))) {
    const argument = argumentOf(flag);
    if (argument) settings.set(...argument);
    else notCarried.push((flag.name.length > 1 ? "--" : "-") + flag.name);
  }
  if (operands.length > 2) notCarried.push("the words after the chart");
  if (installation.isCut) notCarried.push("what follows a pipe, a redirection or an open quote");
  if (notCarried.length > 0) notes.push(`Not carried over: ${[...new Set(notCarried)].join(", ")}`);

  const isSecret = ({ path }: PastedEntry) => secretNaming(path) === "secret";
  const secrets = values.entries.filter(
    (entry) => isSecret(entry) && !/^"(true|false)"$/.test(entry.expression),
  );
  const order = [...new Set([...LEADING_ARGUMENTS, ...settings.keys()])].filter((key) => settings.has(key));
  const sections = [
    order.map((key) => `${key} = ${settings.get(key)}`).join("\n"),
    ...(values.documents.length > 0 ? [`values = ${printList(values.documents)}`] : []),
    ...entrySections(
      "set",
      values.entries.filter((entry) => !secrets.includes(entry)),
      provider,
    ),
    ...entrySections("set_sensitive", secrets, provider),
  ];
  const body = sections.join("\n\n");
  const label = unusedName(
    labelOf(name) || labelOf(chart) || "this",
    (it) => !!module.find("resource", "helm_release", it),
  );
  const comments = notes.map(
    (note) =>
      `# ${note
        .replace(VARIABLE, "$$$1")
        .replace(/[\s\uE002]+/g, " ")
        .trim()}\n`,
  );
  const secretCode = [
    settings.get("repository_password"),
    ...secrets.map(({ expression }) => expression),
  ].join(" ");
  const words = [name, chart, ...flags.map(({ value }) => value), ...installation.repositories.values()];
  const variables = [
    ...new Set(words.flatMap((word) => Array.from(word.matchAll(VARIABLE), ([, it = ""]) => it))),
  ]
    .filter((it) => reads(body, it) && !module.find("variable", it))
    .map(
      (it) => `variable "${it}" {\n  type = string\n${reads(secretCode, it) ? "  sensitive = true\n" : ""}}`,
    );
  return [
    ...variables,
    `${comments.join("")}resource "helm_release" "${label}" {\n${indentLines(body)}\n}`,
  ].join("\n\n");
}

function reads(code: string, name: string): boolean {
  return new RegExp(`\\bvar\\.${name}\\b`).test(code);
}

function chartArguments(
  chart: string,
  repository: string | undefined,
  { repositories }: Installation,
  notes: string[],
): [string, string][] {
  const from = (url: string, name: string): [string, string][] => [
    ["repository", wordExpression(url)],
    ["chart", wordExpression(name)],
  ];
  if (repository && !repository.includes(COMPUTED)) return from(repository, chart);
  const [, registry, image] = /^(oci:\/\/.+)\/([^/]+)$/.exec(chart) ?? [];
  if (registry && image) return from(registry, image);
  if (/^\w+:\/\//.test(chart)) return [["chart", wordExpression(chart)]];
  const [, alias = "", name = ""] = /^([^./~][^/]*)\/([^/]+)$/.exec(chart) ?? [];
  const url = repositories.get(alias);
  if (url && !url.includes(COMPUTED)) return from(url, name);
  if (!repository && (!alias || chart.endsWith(".tgz"))) return [["chart", pathExpression(chart)]];
  notes.push(`Set repository to the chart's URL${alias && `, and take "${alias}/" out of chart`}.`);
  return [["chart", wordExpression(chart)]];
}

function argumentOf({ name, value }: Flag): [string, string] | undefined {
  if (value.includes(COMPUTED)) return undefined;
  const text = STRING_ARGUMENTS.get(name);
  if (text) return [text, wordExpression(value)];
  const switched = SWITCH_ARGUMENTS.get(name);
  if (switched) return /^(true|false)$/.test(value) ? [switched, value] : undefined;
  if (name === "history-max" && /^\d+$/.test(value)) return ["max_history", value];
  const seconds = name === "timeout" ? secondsOf(value) : undefined;
  return seconds === undefined ? undefined : ["timeout", String(seconds)];
}

function entrySections(kind: string, entries: readonly PastedEntry[], provider: ProviderMajor): string[] {
  const objects = entries.map(({ name, expression, isString }) =>
    formatObject([
      ["name", wordExpression(name)],
      ["value", expression],
      ...(isString ? [["type", '"string"'] as const] : []),
    ]),
  );
  if (provider === 2) return objects.map((object) => `${kind} ${object}`);
  return objects.length > 0 ? [`${kind} = ${printList(objects)}`] : [];
}

function labelOf(word: string): string {
  const last = word.replace(VARIABLE, "").split("/").at(-1) ?? "";
  return last
    .toLowerCase()
    .replace(/\W+/g, "_")
    .replace(/^[\d_]+|_+$/g, "");
}
