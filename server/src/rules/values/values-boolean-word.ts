import { keepAsString } from "../../helm/edit/keep-string.js";
import type { Release } from "../../helm/release.js";
import type { ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { isEnvironmentName, stringPlaceOf } from "../../helm/values/string-places.js";
import { nodeAt } from "../../helm/values/tree.js";
import { writtenValues } from "../../helm/values/written.js";
import { rewriteText } from "../../terraform/rewrite.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { textOf } from "../../text/source.js";
import { resolvePlain } from "../../text/yaml/resolve.js";
import { knownChartOf } from "../chart-values/known-chart.js";
import { defineRule } from "../rule.js";
import { quoted } from "../wording.js";
import { quotedPath } from "./documents.js";

const BOOLEAN_WORD = /^(y|n|yes|no|on|off)$/i;
const TEXT_KEY =
  /(^|[_.-])(name|mode|level|policy|type|country|region|locale|lang|language|password|tag|buffering)$|[a-z](Name|Mode|Level|Policy|Type|Country|Region|Locale|Language|Code)$|^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/;
const SWITCH_KEY =
  /^(enable|disable|use|create|is|has|allow|skip|show|include|set)[A-Z_-]|^(debug|dev|test|ha|maintenance)[_-]?[Mm]ode$/;

export const valuesBooleanWord = defineRule({
  id: "values-boolean-word",
  severity: "warning",
  supersedes: ["value-needs-string", "chart-key-unread", "chart-value-schema"],
  docs: {
    what: "Finds `yes`, `no`, `on`, `off`, `y` and `n` without quotes, where text is meant.",
    why: `Helm and \`yamldecode\` read YAML 1.1, in which these words are booleans. So \`off\` reaches the chart as \`false\`, and the key \`on\` becomes \`true\`.

Text is taken to be meant in keys, annotations, labels, environment values, lists of other text, maps whose numbers are in quotes, where the chart's default is text, and under names such as \`mode\` or \`country\`. \`enabled: yes\` is left alone.`,
    bad: "values = [<<-YAML\n  env:\n    SITE_BANNER: off\nYAML\n]",
    good: 'values = [<<-YAML\n  env:\n    SITE_BANNER: "off"\nYAML\n]',
  },

  needsChart: (release) => writtenValues(release).some(({ node }) => booleanWordOf(node)),

  *checkValues(release) {
    for (const { path, node, key } of writtenValues(release)) {
      if (node.input.form !== "document") continue;
      const via = node.input.site;
      if (
        key?.span &&
        BOOLEAN_WORD.test(key.chars) &&
        key.chars !== path.at(-1) &&
        !hasMark(key, Mark.sensitive)
      ) {
        yield {
          at: key.span,
          via,
          message: `The key ${quoted(key)} reaches the chart as "${path.at(-1)}": Helm reads the bare word as a boolean. Quote it.`,
          fixes: [
            { title: "Quote it", safe: false, edits: rewriteText(key, 0, key.length, `"${key.chars}"`) },
          ],
        };
      }
      const word = booleanWordOf(node);
      if (!word || node.kind !== "scalar" || hasMark(node, Mark.sensitive) || !meansText(release, path, word))
        continue;
      yield {
        at: node.text?.runs.find(({ text }) => text)?.via?.[0]?.span ?? node.span,
        via,
        message: `${quotedPath(path, node.input)} reaches the chart as ${node.value}, not ${quoted(word)}: ${node.text ? "Helm" : "yamldecode"} reads the bare word as a boolean. Quote it.`,
        fixes: [{ title: "Quote it", safe: false, edits: keepAsString(release, node) }],
      };
    }
  },
});

/** The word that has become a boolean, in Helm's hands or in those of `yamldecode`. */
function booleanWordOf(node: ValuesNode): string | undefined {
  if (node.kind !== "scalar" || typeof node.value !== "boolean") return undefined;
  const word = node.text?.chars ?? textOf(node.span);
  return BOOLEAN_WORD.test(word) ? word : undefined;
}

function meansText(release: Release, path: ValuesPath, word: string): boolean {
  const key = path.at(-1);
  if (stringPlaceOf(path)) return true;
  const fallback = knownChartOf(release)?.defaults.at(path)?.value;
  if (typeof fallback === "boolean") return false;
  // An empty default, or one that spells a boolean, does not tell which the chart wants.
  if (typeof fallback === "string" && !/^(true|false|-)?$/i.test(fallback) && !/enabled$/i.test(String(key)))
    return true;
  const parent = nodeAt(release.values, path.slice(0, -1));
  if (typeof key === "string") {
    if (/^(enabled|create)$/.test(key) || SWITCH_KEY.test(key)) return false;
    return (
      isEnvironmentName(path.at(-2)) || TEXT_KEY.test(key) || (/^o/i.test(word) && holdsOnlyText(parent))
    );
  }
  return (
    parent?.kind === "list" && parent.items.some((it) => it.kind === "scalar" && typeof it.value === "string")
  );
}

/** A map whose author quotes every number and boolean, as a program's settings often must be. */
function holdsOnlyText(map: ValuesNode | undefined): boolean {
  const others = map?.kind === "map" ? Array.from(map.members.values(), ({ node }) => node) : [];
  const values = others.flatMap((node) =>
    node.kind === "scalar" && !booleanWordOf(node) ? [node.value] : [],
  );
  return (
    values.every((value) => typeof value === "string") &&
    values.some((value) => value && typeof resolvePlain(value) !== "string")
  );
}
