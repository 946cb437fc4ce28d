import { keepAsString } from "../../helm/edit/keep-string.js";
import type { Release } from "../../helm/release.js";
import { computedTextOf } from "../../helm/values/computed-text.js";
import { inputSpan, type ScalarNode, type UnknownNode, type ValuesPath } from "../../helm/values/node.js";
import { isCopiedWhole, stringPlaceOf } from "../../helm/values/string-places.js";
import { formatPath } from "../../helm/values/tree.js";
import { writtenValues } from "../../helm/values/written.js";
import { wellKnownChart } from "../../knowledge/well-known-charts.js";
import { knownString } from "../../terraform/values/inspect.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { HOLE } from "../../terraform/values/text.js";
import { isSwitchedOn } from "../chart-values/effective-values.js";
import { forVersionAtHand, type KnownChart, knownChartOf } from "../chart-values/known-chart.js";
import { defineRule, type Problem } from "../rule.js";
import { isIdentifierKey, isVersionKey, printedByGo, versionLosingZeros } from "./altered-numbers.js";
import { quotedPath } from "./documents.js";

export const valueNeedsString = defineRule({
  id: "value-needs-string",
  severity: "info",
  docs: {
    what: "Finds booleans and numbers where Kubernetes needs a string, and versions that turn into other numbers.",
    why: `Annotations, labels, selectors, tolerations and environment values must be strings. \`set\` turns \`"true"\` and \`"8080"\` into a boolean and a number, as YAML does without quotes, and apply fails with "cannot unmarshal bool into Go struct field". Some charts quote the value themselves, so this is \`info\` without the chart, silent where its templates quote the value, and an error where they do not. A variable of type \`bool\` or \`number\` counts even without a value, and so does an account id that a data source gives.

Numbers from \`values\` are floats, so a template prints the tag \`1.10\` as \`1.1\` and \`20250317\` as \`2.0250317e+07\`. Quoting in the chart comes too late for that, so it is a warning, for tags, versions and account ids. Terraform, too, makes \`1.1\` of the number \`1.10\`, even in \`set\` and in a variable of type \`string\`.`,
    bad: String.raw`set = [{ name = "podAnnotations.prometheus\\.io/scrape", value = "true" }]`,
    good: String.raw`set = [{ name = "podAnnotations.prometheus\\.io/scrape", value = "true", type = "string" }]`,
  },

  *checkValues(release) {
    for (const { path, node } of writtenValues(release)) {
      if (node.kind === "map" || node.kind === "list" || hasMark(node, Mark.placeholder)) continue;
      const via = inputSpan(node.input);
      const shortened = versionLosingZeros(release, path, node);
      if (shortened) {
        yield { ...shortened, via };
        continue;
      }
      const type = typeOf(node);
      const verdict = type && judge(release, path, node, type);
      if (!verdict) continue;
      const isEntry = node.input.form === "entry";
      const remedy = isEntry ? 'Add type = "string"' : "Quote it";
      const problem = {
        at: isEntry
          ? (node.input.object.members.get("value")?.site ?? node.span)
          : (node.text?.runs.find(({ text }) => text)?.via?.[0]?.span ?? node.span),
        via,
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
  const [hole] = text.chars === HOLE && !isKeptAsText && !isEncodedText ? holes : [];
  if (hole?.type?.kind === "bool") return "boolean";
  // An encoder puts quotes around a string of digits.
  const isParsed = input.form === "entry" || !node.from;
  const isDigits = hole && isParsed && computedTextOf(hole).form === "digits";
  return isDigits || hole?.type?.kind === "number" ? "number" : undefined;
}

function judge(
  release: Release,
  path: ValuesPath,
  node: ScalarNode | UnknownNode,
  type: "boolean" | "number",
): Verdict | undefined {
  const name = quotedPath(path, node.input);
  const place = stringPlaceOf(path);
  const printed = type === "number" ? misprinted(node) : undefined;
  if (printed && (place || isVersionKey(path) || (isIdentifierKey(path) && mayBePrinted(release, path)))) {
    return {
      severity: "warning",
      message: `${name} reaches the chart's templates as ${printed}: Helm reads it as a floating-point number`,
    };
  }
  if (!place) return undefined;
  const cause = `${name} reaches Helm as a ${type}, and Kubernetes takes only a string as ${place}`;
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
  if (isCopiedWhole(place))
    return { severity: "warning", message: `Apply will fail where it is used: ${cause}` };
  return { severity: "info", message: `Apply will fail unless the chart quotes it: ${cause}` };
}

/** What a template prints for a number from `values`, where that is not what is written. */
function misprinted(node: ScalarNode | UnknownNode): string | undefined {
  if (node.kind === "unknown") {
    const isLong =
      node.input.form === "document" && node.holes.some((it) => computedTextOf(it).form === "digits");
    return isLong ? "a number with an exponent" : undefined;
  }
  if (typeof node.value !== "number") return undefined;
  const printed = printedByGo(node.value);
  if (printed === (node.text?.chars ?? String(node.value))) return undefined;
  return hasMark(node, Mark.sensitive) ? "another number" : printed;
}

/** `toYaml` and `int64` write a whole number without an exponent. */
function mayBePrinted(release: Release, path: ValuesPath): boolean {
  const reading = knownChartOf(release)?.reads.lookup(path);
  if (!reading) return true;
  return (
    reading.status === "read" && reading.uses.some(({ kind }) => kind === "printed" || kind === "quoted")
  );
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
