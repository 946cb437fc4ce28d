import { keepAsString } from "../../helm/edit/keep-string.js";
import type { Release } from "../../helm/release.js";
import type { ScalarNode, UnknownNode, ValuesPath } from "../../helm/values/node.js";
import { stringPlaceOf } from "../../helm/values/string-places.js";
import { formatPath } from "../../helm/values/tree.js";
import { writtenValues } from "../../helm/values/written.js";
import { wellKnownChart } from "../../knowledge/well-known-charts.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE } from "../../terraform/values/text.js";
import { isSwitchedOn } from "../chart-values/effective-values.js";
import { forVersionAtHand, type KnownChart, knownChartOf } from "../chart-values/known-chart.js";
import { defineRule, type Problem } from "../rule.js";
import { quoted } from "../wording.js";

export const valueNeedsString = defineRule({
  id: "value-needs-string",
  severity: "info",
  docs: {
    what: "Finds booleans and numbers where Kubernetes needs a string, and versions that turn into other numbers.",
    why: `Annotations, labels, node selectors and environment values must be strings. \`set\` turns \`"true"\` and \`"8080"\` into a boolean and a number, as YAML does without quotes, and apply fails with "cannot unmarshal bool into Go struct field". Some charts quote the value themselves, so this is \`info\` without the chart, silent where its templates quote the value, and an error where they do not. A variable of type \`bool\` or \`number\` counts even without a value.

Numbers from \`values\` are floats, so a template prints the tag \`1.10\` as \`1.1\` and \`20250317\` as \`2.0250317e+07\`. Quoting in the chart comes too late for that, so it is a warning.`,
    bad: String.raw`set = [{ name = "podAnnotations.prometheus\\.io/scrape", value = "true" }]`,
    good: String.raw`set = [{ name = "podAnnotations.prometheus\\.io/scrape", value = "true", type = "string" }]`,
  },

  *checkValues(release) {
    for (const { path, node } of writtenValues(release)) {
      if (node.kind === "map" || node.kind === "list" || hasMark(node, Mark.placeholder)) continue;
      const type = typeOf(node);
      const verdict = type && judge(release, path, node, type);
      if (!verdict) continue;
      const isEntry = node.input.form === "entry";
      const remedy = isEntry ? 'Add type = "string"' : "Quote it";
      const problem = {
        at: isEntry
          ? (node.input.object.members.get("value")?.site ?? node.span)
          : (node.text?.runs.find(({ text }) => text)?.via?.[0]?.span ?? node.span),
        via: isEntry ? node.input.object.origin : node.input.site,
        severity: verdict.severity,
        message: `${verdict.message}. ${remedy}.`,
        holdsSecret: hasMark(node, Mark.sensitive),
        fixes: [{ title: remedy, safe: false, edits: keepAsString(release, node) }],
      };
      yield verdict.shownBy ? forVersionAtHand(verdict.shownBy, problem) : problem;
    }
  },
});

interface Verdict extends Pick<Problem, "severity" | "message"> {
  readonly shownBy?: KnownChart;
}

/** A variable's declared type tells even where its value is unknown. */
function typeOf(node: ScalarNode | UnknownNode): "boolean" | "number" | undefined {
  if (node.kind === "scalar") {
    if (node.value === null || typeof node.value === "string") return undefined;
    return typeof node.value === "boolean" ? "boolean" : "number";
  }
  const { input, text, holes } = node;
  const isKeptAsText = input.form === "entry" && !!input.type && knownString(input.type) !== "auto";
  const isEncodedText = input.form === "document" && node.from?.kind === "string";
  const kind = text.chars === HOLE && !isKeptAsText && !isEncodedText ? holes[0]?.type?.kind : undefined;
  return kind === "bool" ? "boolean" : kind === "number" ? kind : undefined;
}

function judge(
  release: Release,
  path: ValuesPath,
  node: ScalarNode | UnknownNode,
  type: "boolean" | "number",
): Verdict | undefined {
  const name = quoted(formatPath(path).replaceAll('"', ""));
  const place = stringPlaceOf(path);
  const printed =
    node.kind === "scalar" && typeof node.value === "number" ? printedByGo(node.value) : undefined;
  const written = node.text?.chars ?? (node.from?.kind === "number" ? String(node.from.value) : undefined);
  if (
    printed &&
    written &&
    printed !== written &&
    (place || /^(tag|version)$|[a-z](Tag|Version)$/.test(String(path.at(-1))))
  ) {
    const result = hasMark(node, Mark.sensitive) ? "another number" : printed;
    return {
      severity: "warning",
      message: `${name} reaches the chart's templates as ${result}: Helm reads it as a floating-point number`,
    };
  }
  if (!place) return undefined;
  const cause = `${name} reaches Helm as a ${type}, and Kubernetes takes only a string as ${place === "label" ? "a" : "an"} ${place}`;
  const known = knownChartOf(release);
  const treatment = known && treatmentOf(known, path);
  const isKnownToQuote = wellKnownChart(release.chart.name)?.quotedMaps?.includes(
    formatPath(path.slice(0, -1)),
  );
  if (treatment === "harmless" || (!known && isKnownToQuote)) return undefined;
  if (known && treatment === "unquoted" && node.input.certain && isSwitchedOn(release, known.defaults, path))
    return {
      severity: "error",
      shownBy: known,
      message: `Apply will fail, as ${known.label} does not quote it: ${cause}`,
    };
  return { severity: "info", message: `Apply will fail unless the chart quotes it: ${cause}` };
}

/** Undefined where the templates differ, or cannot be followed. */
function treatmentOf({ reads }: KnownChart, path: ValuesPath): "harmless" | "unquoted" | undefined {
  const usesAt = (steps: ValuesPath) => {
    const reading = reads.lookup(steps);
    return reading.status === "read"
      ? reading.uses.map(({ kind }) => kind).filter((kind) => kind !== "tested")
      : [];
  };
  const uses = usesAt(path);
  if (reads.lookup(path).status === "unread") return "harmless";
  if (uses.length === 0) return undefined;
  if (uses.every((kind) => kind === "quoted")) return "harmless";
  // Inside a larger dump, a map named labels can be a program's own configuration.
  const section = path.slice(0, typeof path.at(-2) === "number" ? -3 : -2);
  const isInLargerDump = usesAt(section).includes("dumped");
  return !isInLargerDump && uses.every((kind) => kind === "printed" || kind === "dumped")
    ? "unquoted"
    : undefined;
}

/** As a Go template prints a float64. */
function printedByGo(value: number): string {
  const [digits = "", exponent = "0"] = value.toExponential().split("e");
  const power = Number(exponent);
  if (power >= -4 && power < 6) return String(value);
  return `${digits}e${power < 0 ? "-" : "+"}${String(Math.abs(power)).padStart(2, "0")}`;
}
