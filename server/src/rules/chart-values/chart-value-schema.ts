import type { Chart } from "../../charts/chart.js";
import { subchartsByKey } from "../../charts/defaults.js";
import { valuesLimitIn } from "../../charts/defaults-file.js";
import { schemaOf } from "../../charts/schema.js";
import type { Violation } from "../../charts/schema-violations.js";
import { keepAsString } from "../../helm/edit/keep-string.js";
import { moveKeys } from "../../helm/edit/move.js";
import type { Release } from "../../helm/release.js";
import type { ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { nodeAt, walk } from "../../helm/values/tree.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { asFields } from "../../text/json.js";
import { nearest } from "../../text/nearest.js";
import { defineRule, type Problem } from "../rule.js";
import { quotedPath } from "../values/documents.js";
import { quoted } from "../wording.js";
import { effectiveValue, isNull, isUnsettled, overDefault } from "./effective-values.js";
import { withLocalChart } from "./example-chart.js";
import { adviceFor } from "./key-advice.js";
import { checkAgainstChart, type KnownChart } from "./known-chart.js";
import { choiceAdvice } from "./nearest-value.js";
import { unlessGivenLater } from "./unseen-values.js";
import { isHidden, placeOfKey, placeOfValue, retype, shownValue } from "./value-places.js";

const CHART = {
  "values.schema.json": '{ "properties": { "logLevel": { "enum": ["INFO", "WARN"] } } }\n',
  "templates/settings.yaml": "level: {{ .Values.logLevel }}\n",
};

export const chartValueSchema = defineRule({
  id: "chart-value-schema",
  severity: "error",
  supersedes: ["chart-key-unread", "chart-value-shape", "chart-value-required", "value-needs-string"],
  docs: {
    what: "Finds values that the chart's `values.schema.json` rejects.",
    why: `Helm checks the values, merged over the defaults, against the schema of the chart and of each enabled subchart, and fails with "values don't meet the specifications of the schema(s)".

A value that is known only at plan or apply is accepted, as is anything that the schema describes in another file. \`set\` gives only strings, integers and booleans, so a decimal has to go through \`values\`.`,
    bad: withLocalChart(CHART, 'set = [{ name = "logLevel", value = "WARNING" }]'),
    good: withLocalChart(CHART, 'set = [{ name = "logLevel", value = "WARN" }]'),
  },

  checkValues: (release) =>
    checkAgainstChart(release, (known) =>
      release.error || valuesLimitIn(known.chart)
        ? []
        : violationsOf(release, known, known.chart, []).flatMap(
            (violation) => problemOf(release, known, violation) ?? [],
          ),
    ),
});

function violationsOf(
  release: Release,
  known: KnownChart,
  chart: Chart,
  prefix: readonly string[],
): Violation[] {
  const inSubcharts = [...subchartsByKey(chart)].flatMap(([key, subchart]) =>
    isEnabled(release, known, chart, prefix, key)
      ? violationsOf(release, known, subchart, [...prefix, key])
      : [],
  );
  const node = nodeAt(release.values, prefix);
  const schema = !node || node.kind === "map" ? schemaOf(chart) : undefined;
  if (!schema) return inSubcharts;
  const values = asFields(overDefault(node, known.defaults.at(prefix)?.value));
  const keys = node?.kind === "map" ? node.members.keys() : [];
  const own = schema
    .violations(values, new Set([...keys, ...schema.keysThatRequire]), (path) =>
      isUnsettled(release, [...prefix, ...path]),
    )
    .filter(({ kind, path }) => kind !== "missing" || !comesFromElsewhere(chart, path));
  return [
    ...own.map((violation) => ({ ...violation, path: [...prefix, ...violation.path] })),
    ...inSubcharts,
  ];
}

/** Helm adds globals, imported values and the defaults of subcharts, which may not be at hand. */
function comesFromElsewhere({ metadata }: Chart, [key]: ValuesPath): boolean {
  return (
    key === "global" ||
    metadata.dependencies.some((it) => (it.alias ?? it.name) === key || it.importValues.length > 0)
  );
}

/** The first condition that holds a boolean decides, and then the tags. False where that is unknown. */
function isEnabled(
  release: Release,
  { defaults }: KnownChart,
  parent: Chart,
  prefix: readonly string[],
  key: string,
): boolean {
  const dependency = parent.metadata.dependencies.find(({ alias, name }) => (alias ?? name) === key);
  for (const condition of dependency?.condition?.split(",") ?? []) {
    const found = effectiveValue(release, defaults, [...prefix, ...condition.trim().split(".")]);
    if (!found || typeof found.value === "boolean") return found?.value === true;
  }
  const tags = (dependency?.tags ?? []).map((tag) => effectiveValue(release, defaults, ["tags", tag]));
  return tags.some((tag) => tag?.value === true) || tags.every((tag) => tag && tag.value !== false);
}

function problemOf(release: Release, known: KnownChart, violation: Violation): Problem | undefined {
  const { path } = violation;
  const node = nodeAt(release.values, path);
  const opening = `Apply will fail: the schema of ${known.label}`;
  if (violation.kind === "missing") {
    if (isUnsettled(release, path)) return undefined;
    const parent = path.length > 1 ? nodeAt(release.values, path.slice(0, -1)) : undefined;
    const place = parent ? placeOfKey(parent.input, path.slice(0, -1)) : { at: release.header };
    return unlessGivenLater(release, {
      ...place,
      message: `${opening} requires ${quotedPath(path)}. Set it.`,
    });
  }
  // The chart's own defaults are not the user's to mend.
  if (!node || isNull(node) || hasMark(node, Mark.placeholder)) return undefined;
  if (violation.kind === "forbidden") {
    const { remedy, fixes } = forbiddenAdvice(release, known, path, node, violation.known);
    return {
      ...placeOfKey(node.input, path),
      message: `${opening} does not allow ${quotedPath(path, node.input)}. ${remedy}`,
      fixes,
    };
  }
  const place = placeOfValue(release, path, node);
  if (violation.kind === "other")
    return { ...place, message: `${opening} says that ${quotedPath(path, node.input)} ${violation.demand}.` };
  const { remedy, fixes } =
    violation.allowed.length > 0
      ? choiceAdvice(node, violation.allowed)
      : typeAdvice(release, path, node, violation.types);
  return {
    ...place,
    message: `${opening} does not allow ${shownValue(node)} for ${quotedPath(path, node.input)}. ${remedy}`,
    fixes,
  };
}

type Advice = Pick<Problem, "fixes"> & { readonly remedy: string };

function forbiddenAdvice(
  release: Release,
  known: KnownChart,
  path: ValuesPath,
  node: ValuesNode,
  allowed: readonly string[],
): Advice {
  const leaves = [...walk(node)]
    .filter((visit) => visit.node.kind !== "map" && visit.node.input === node.input)
    .map((visit) => ({ ...visit, path: [...path, ...visit.path] }));
  const advice = adviceFor(release, known, { input: node.input, path, leaves });
  if (advice) return advice;
  const name = nearest(String(path.at(-1)), allowed);
  if (name === undefined) return { remedy: "Remove it." };
  const move = path.every((step) => typeof step === "string") && {
    from: path,
    to: [...path.slice(0, -1), name],
  };
  const edits = move ? moveKeys(release, node.input, [move]) : undefined;
  return {
    remedy: `Did you mean ${quoted(name)}?`,
    fixes: [{ title: `Change it to ${quoted(name)}`, safe: false, activates: true, edits }],
  };
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  array: "a list",
  object: "a map",
  integer: "an integer",
};

function typeAdvice(release: Release, path: ValuesPath, node: ValuesNode, types: readonly string[]): Advice {
  const names = types.filter((type) => type !== "null").map((type) => TYPE_NAMES[type] ?? `a ${type}`);
  const wanted = `It takes ${names.join(" or ") || "only null"}`;
  if (node.kind !== "scalar") return { remedy: `${wanted}.` };
  const isEntry = node.input.form === "entry";
  if (typeof node.value !== "string" && types.includes("string")) {
    const title = isEntry ? 'Add type = "string"' : "Quote it";
    return {
      remedy: `${wanted}. ${title}.`,
      fixes: [{ title, safe: false, edits: keepAsString(release, node) }],
    };
  }
  const isDecimal = isEntry && types.includes("number") && /^-?\d*\.\d+$/.test(String(node.value));
  if (isDecimal)
    return { remedy: `${wanted}, and set passes a decimal as a string. Give it through values.` };
  if (typeof node.value !== "string") return { remedy: `${wanted}.` };
  const isNumber =
    /^-?(0|[1-9]\d*)$/.test(node.value) && types.some((type) => type === "integer" || type === "number");
  const word = types.includes("boolean") ? nearest(node.value, ["true", "false"]) : undefined;
  const literal = isHidden(node) ? undefined : isNumber ? node.value : word;
  return {
    remedy: `${wanted}, not a string.`,
    fixes: literal
      ? [{ title: `Change it to ${literal}`, safe: false, edits: retype(release, path, node, literal) }]
      : [],
  };
}
