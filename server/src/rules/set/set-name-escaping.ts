import type { Release } from "../../helm/release.js";
import { withOtherNames } from "../../helm/set/branches.js";
import type { SetEntry } from "../../helm/set/entry.js";
import { type MisreadKey, misreadKeys, type Repair } from "../../helm/set/misread-keys.js";
import { rewriteText, wrapExpression } from "../../terraform/rewrite.js";
import type { Passage, Text } from "../../terraform/values/text.js";
import { allOrNone } from "../../text/collections.js";
import type { Edit } from "../../text/edit.js";
import { encloses, isWithin, type Span } from "../../text/source.js";
import { forVersionAtHand, type KnownChart, knownChartOf } from "../chart-values/known-chart.js";
import { defineRule, type Problem, type ProposedFix, type Severity } from "../rule.js";
import { quotedPart } from "./entry-places.js";

export const setNameEscaping = defineRule({
  id: "set-name-escaping",
  severity: "warning",
  supersedes: ["syntax-error", "set-list-index", "chart-value-schema"],
  docs: {
    what: "Finds `set` names whose dots, backslashes or quotes make Helm read another key than the one meant.",
    why: String.raw`Helm starts a nested map at each unescaped dot, so the chart never gets the key. Depending on the chart, apply fails with "cannot unmarshal object", or succeeds without the annotation.

A dot inside a key needs one backslash for Helm, and HCL needs that backslash doubled. The dots of the path to the key stay bare.

| Written in HCL | What happens |
| --- | --- |
| ${"`a.b`"} | Two nested keys |
| ${"`a\\.b`"} | Terraform cannot parse the file: an error |
| ${"`a\\\\.b`"} | One key, as meant |
| ${"`a\\\\\\\\.b`"} | Two nested keys, the first ending in a backslash |
| ${'`\\"a\\\\.b\\"`'} | One key with the quotes in it. It works only in charts that print keys bare, so it is ${"`info`"} until the chart shows otherwise |

With the chart at hand, its defaults and templates tell which words are one key. Where a name could as well be a path, nothing is reported, and the editor still offers the fix. Keys in ${"`values`"} need no escaping.`,
    bad: 'set = [{ name = "podAnnotations.prometheus.io/path", value = "/metrics" }]',
    good: String.raw`set = [{ name = "podAnnotations.prometheus\\.io/path", value = "/metrics" }]`,
  },

  *checkValues(release) {
    const known = release.entries.length > 0 ? knownChartOf(release) : undefined;
    for (const { entry, misread } of misreadKeysOf(release)) {
      if (misread.confidence === "possible") continue;
      const problem = {
        at: placeOf(entry, misread),
        via: entry.object.origin,
        message: messageOf(entry.name, misread),
        severity: severityOf(misread),
        fixes: [fixOf(entry, misread)],
      };
      const verdict = known && problem.severity === "info" && judgeQuotes(known, entry.name, misread);
      const restsOnChart = known && (verdict || !isMisreadAnyway(release, entry));
      yield restsOnChart ? forVersionAtHand(known, { ...problem, ...verdict }) : problem;
    }
  },

  // A chart can show that the steps after a map's name are one key.
  needsChart: ({ entries }) => entries.some(({ name }) => name.chars.split(/(?<!\\)\./).length > 2),

  *offer(release) {
    for (const { entry, misread } of misreadKeysOf(release)) {
      if (misread.confidence === "possible")
        yield { at: placeOf(entry, misread), fixes: [fixOf(entry, misread)] };
    }
  },
});

function misreadKeysOf(release: Release): { entry: SetEntry; misread: MisreadKey }[] {
  const chart = release.entries.length > 0 ? knownChartOf(release)?.chart : undefined;
  return release.entries
    .flatMap(withOtherNames)
    .flatMap((entry) => misreadKeys(entry, release.chart.name, chart).map((misread) => ({ entry, misread })));
}

/** Whether the name shows its fault without the chart's files. */
function isMisreadAnyway({ chart }: Release, entry: SetEntry): boolean {
  return misreadKeys(entry, chart.name).some(({ confidence }) => confidence !== "possible");
}

/** A key in quotes works where the chart prints it bare, because YAML then takes them off. */
function judgeQuotes(
  { reads, label }: KnownChart,
  written: Text,
  { key, parents }: MisreadKey,
): Pick<Problem, "severity" | "message"> | undefined {
  const reading = reads.lookup(parents);
  const uses = reading.status === "read" ? reading.uses.filter(({ kind }) => kind !== "tested") : [];
  if (uses.length === 0) return undefined;
  const cause = "no shell removes the quotes here, so they become part of the key. Remove them.";
  if (uses.every((use) => use.kind === "ranged" && use.keys === "bare"))
    return {
      severity: "hint",
      message: `${quotedPart(written, key)} works only because ${label} prints its keys bare: ${cause}`,
    };
  if (uses.every((use) => use.kind === "dumped" || (use.kind === "ranged" && use.keys === "quoted")))
    return {
      severity: "warning",
      message: `${quotedPart(written, key)} is never set, as ${label} keeps its keys as they are: ${cause}`,
    };
  return undefined;
}

function messageOf(written: Text, misread: MisreadKey): string {
  const { fault, key, parents } = misread;
  const name = quotedPart(written, key);
  switch (fault) {
    case "invalid-escape":
      return `Terraform cannot parse this file: a single backslash is not an HCL escape. Write two before each dot of ${name}.`;
    case "brackets":
      return `Apply will fail: Helm takes only a list index in brackets. Write ${name} after a dot, with its own dots escaped.`;
    case "escaped-separator":
      return `${name} is never set: the dot after ${quotedPart(written, parents.at(-1) ?? "")} is escaped too, so Helm reads both as one key. Escape only the dots inside the key.`;
    case "over-escaped":
      return `${name} is never set: its dots have too many backslashes, so Helm keeps one in the key. Write exactly two before each dot.`;
    case "split":
      return lacksItsMap(misread)
        ? `${name} is never set: Helm splits it at each unescaped dot, and charts read such keys only inside a map. Put the map's path before it, as in podAnnotations, and escape the dots.`
        : `${name} is never set: Helm splits it at each unescaped dot into nested maps. Escape the dots.`;
    case "quoted":
      return isInnermost(misread)
        ? `${name} works only if the chart prints its keys bare: no shell removes the quotes here, so they become part of the key. Remove them.`
        : `${name} is never set: no shell removes the quotes here, so they become part of the key. Remove them.`;
  }
}

function severityOf(misread: MisreadKey): Severity {
  if (stopsTheRun(misread)) return "error";
  return misread.fault === "quoted" && isInnermost(misread) ? "info" : "warning";
}

function stopsTheRun({ fault }: MisreadKey): boolean {
  return fault === "invalid-escape" || fault === "brackets";
}

/** An annotation or label at the top of the values, where it has no effect with or without escapes. */
function lacksItsMap({ fault, key, parents, isLast }: MisreadKey): boolean {
  return fault === "split" && isLast && parents.length === 0 && key.includes("/");
}

/** The last key of a longer path, which a chart may print bare. */
function isInnermost({ isLast, parents }: MisreadKey): boolean {
  return isLast && parents.length > 0;
}

function fixOf(entry: SetEntry, misread: MisreadKey): ProposedFix {
  const { fault, key, repairs, confidence } = misread;
  const name = quotedPart(entry.name, key);
  const passages = new Set(repairs.map((repair) => passageToWrap(entry.name, misread, repair)));
  const edits = [
    ...[...passages].flatMap((passage) =>
      passage ? [wrapExpression(passage.expression, "replace(", String.raw`, ".", "\\.")`)] : [],
    ),
    ...repairs
      .filter((repair) => !passageToWrap(entry.name, misread, repair))
      .map((repair) => rewriteLiteral(entry, repair)),
  ];
  return {
    title: fault === "quoted" ? `Escape ${name} without the quotes` : `Escape the dots of ${name}`,
    // Otherwise the release starts to get a key that it has run without.
    safe: stopsTheRun(misread),
    activates: !stopsTheRun(misread),
    preferred: confidence === "sure" && !lacksItsMap(misread),
    edits: allOrNone(edits),
  };
}

/** Text that a function builds the name from is likely to have other uses, where it must stay as it is. */
function rewriteLiteral({ name, object }: SetEntry, { start, end, text }: Repair): Edit[] | undefined {
  const site = object.members.get("name")?.site;
  const edits = rewriteText(name, start, end, text);
  return site?.node?.kind === "call" && edits?.some((edit) => !encloses(site, edit)) ? undefined : edits;
}

/** The outermost `${…}` that gives a bare dot and only text of the key. Escaping its result leaves its source alone. */
function passageToWrap(name: Text, key: MisreadKey, { start, fault }: Repair): Passage | undefined {
  if (fault !== "split") return undefined;
  const givesOnlyKeyText = (passage: Passage): boolean =>
    [...name.entries()]
      .filter(([, run]) => run.via?.includes(passage))
      .every(
        ([offset, { text }]) =>
          isWithin({ start: offset, end: offset + text.length }, key) && !text.includes("\\"),
      );
  return name.runAt(start)?.via?.find(givesOnlyKeyText);
}

function placeOf({ name, object }: SetEntry, misread: MisreadKey): Span {
  const key = name.slice(misread.start, misread.end);
  const whole = key.runs.find(({ text }) => text)?.via?.[0];
  const isInterpolated = whole && key.runs.every(({ text, via }) => !text || via?.[0] === whole);
  const isWrapped = misread.repairs.some((repair) => passageToWrap(name, misread, repair) === whole);
  return (isInterpolated && isWrapped ? whole.span : key.span) ?? object.origin;
}
