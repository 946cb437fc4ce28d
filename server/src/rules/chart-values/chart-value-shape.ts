import type { Use } from "../../charts/analysis/reads.js";
import type { Release } from "../../helm/release.js";
import type { SetEntry } from "../../helm/set/entry.js";
import type { ScalarNode, UnknownNode, ValuesNode, ValuesPath } from "../../helm/values/node.js";
import { writtenValues } from "../../helm/values/written.js";
import { isMetadataMap } from "../../knowledge/dotted-keys.js";
import { hasMark, Mark } from "../../terraform/values/marks.js";
import { isFields } from "../../text/json.js";
import { nearest } from "../../text/nearest.js";
import { defineRule, type ProposedFix, type Verdict } from "../rule.js";
import { listFix, MAP_FIELDS, spelledShape } from "../set/collection-text.js";
import { decodeIntoValuesFix } from "../set/move-to-values.js";
import { isListByMistake } from "../set/set-value-brace.js";
import { quotedPath } from "../values/documents.js";
import { isSwitchedOn } from "./effective-values.js";
import { withLocalChart } from "./example-chart.js";
import { checkAgainstChart, type KnownChart } from "./known-chart.js";
import { chanceOfSingleValue } from "./value-kind.js";
import { isHidden, placeOfValue, retype, shownValue } from "./value-places.js";

const CHART = {
  "values.yaml": "webhook:\n  enabled: true\n",
  "templates/webhook.yaml": "{{ if .Values.webhook.enabled }}\nkind: Service\n{{ end }}\n",
};

/** Fields of Kubernetes objects, which charts pass on whole under the same names. */
const LIST_FIELDS =
  /^(tolerations|imagePullSecrets|topologySpreadConstraints|hostAliases|loadBalancerSourceRanges|externalIPs|accessModes|(extra)?([vV]olumes|[vV]olumeMounts|[eE]nv(s|Vars|From)?|[iI]nitContainers))$/;

export const chartValueShape = defineRule({
  id: "chart-value-shape",
  severity: "warning",
  docs: {
    what: "Finds values of another kind than the chart's templates work with.",
    why: `A template takes every non-empty string as true, so \`flase\` and \`"false"\` leave a feature on, and the condition of a subchart counts only when it is a boolean. A single value where the chart loops or reads keys fails the render with "range can't iterate over" or "can't evaluate field", and a map where Kubernetes takes a list fails the apply.

A text that is known only at plan is \`info\` where it could still spell a list. Nothing is reported where the chart looks at the type of a value, since it then takes several.`,
    bad: withLocalChart(CHART, 'set = [{ name = "webhook.enabled", value = "flase" }]'),
    good: withLocalChart(CHART, 'set = [{ name = "webhook.enabled", value = "false" }]'),
  },

  checkValues: (release) =>
    checkAgainstChart(release, function* (known) {
      for (const { path, node } of writtenValues(release)) {
        if (path.length === 0 || hasMark(node, Mark.placeholder)) continue;
        // The branch that the defaults do not take may be the very one that rules this default out.
        if (!node.input.certain && hasMark(node, Mark.assumed)) continue;
        const reading = known.reads.lookup(path);
        if (reading.status !== "read" || reading.uses.some(({ kind }) => kind === "inspected")) continue;
        const verdict =
          node.kind === "unknown"
            ? judgeUnknown(release, known, path, node, reading.uses)
            : ((node.kind === "scalar" ? judgeSwitch(release, known, path, node, reading.uses) : undefined) ??
              judgeCollection(release, known, path, node, reading.uses));
        if (verdict) yield { ...placeOfValue(release, path, node), ...verdict };
      }
    }),
});

function judgeSwitch(
  release: Release,
  known: KnownChart,
  path: ValuesPath,
  node: ScalarNode,
  uses: readonly Use[],
): Verdict | undefined {
  if (typeof node.value !== "string" || node.value === "" || isHidden(node)) return undefined;
  const word = node.value.trim().toLowerCase();
  const has = (kind: Use["kind"]) => uses.some((use) => use.kind === kind);
  const isOnlyCondition = uses.every(({ kind }) => kind === "tested" || kind === "switch");
  const isBoolean = typeof known.defaults.at(path)?.value === "boolean";
  const meansOff = /^(no?|off|0|disabled?)$/.test(word) || nearest(word, ["false"]) !== undefined;
  // Printed without quotes, the text false is a boolean again.
  const isTested = has("tested") && (isOnlyCondition || (isBoolean && !has("compared") && word !== "false"));
  if (!(meansOff && (isTested || has("switch")))) return undefined;
  const cause = isTested
    ? `${known.label} tests it as a boolean, and ${shownValue(node)} is a string, which counts as true`
    : `Helm leaves a subchart out only for the boolean, and ${shownValue(node)} is a string`;
  const edits = retype(release, path, node, "false");
  return {
    message: `${quotedPath(path, node.input)} stays on: ${cause}. Give it the boolean false.`,
    fixes: [{ title: "Change it to the boolean false", safe: false, activates: true, edits }],
  };
}

function judgeUnknown(
  release: Release,
  known: KnownChart,
  path: ValuesPath,
  node: UnknownNode,
  uses: readonly Use[],
): Verdict | undefined {
  const needs = uses.filter(({ kind }) => kind !== "tested");
  const isListField = LIST_FIELDS.test(String(path.at(-1)));
  const takesList =
    needs.length > 0 && needs.every(({ kind }) => kind === "ranged" || (kind === "dumped" && isListField));
  const chance = takesList && Array.isArray(known.defaults.at(path)?.value) && chanceOfSingleValue(node);
  if (!chance || !isSwitchedOn(release, known.defaults, path)) return undefined;
  const failure = `Apply will fail where ${known.label} uses ${quotedPath(path, node.input)}`;
  return chance === "sure"
    ? { message: `${failure}: it takes a list there, and gets a single value.` }
    : {
        severity: "info",
        message: `${failure}, unless this text is empty or spells a list: it takes a list there.`,
      };
}

function judgeCollection(
  release: Release,
  known: KnownChart,
  path: ValuesPath,
  node: ValuesNode,
  uses: readonly Use[],
): Verdict | undefined {
  if (isEmpty(node) || (node.kind === "map" && [...node.members.keys()].some((key) => /^\d+$/.test(key))))
    return undefined;
  const entry = node.input.form === "entry" ? node.input : undefined;
  if (entry && isListByMistake(entry)) return undefined;
  const wanted = wantedKind(
    known,
    path,
    node,
    uses.filter(({ kind }) => kind !== "tested"),
  );
  if (!wanted || !isSwitchedOn(release, known.defaults, path)) return undefined;
  const given = node.kind === "scalar" ? "a single value" : `a ${node.kind}`;
  // A loop over a list takes the indexes for keys.
  const isMisread = node.kind === "list" && uses.some(({ kind }) => kind === "ranged");
  const consequence = isMisread
    ? `${quotedPath(path, node.input)} gets the keys "0", "1" and so on: ${known.label}`
    : `Apply will fail where ${known.label} uses ${quotedPath(path, node.input)}: it`;
  const fix = entry && node.kind === "scalar" ? entryFix(release, entry, path, wanted) : undefined;
  return { message: `${consequence} takes ${wanted} there, and gets ${given}.`, fixes: fix && [fix] };
}

function entryFix(
  release: Release,
  entry: SetEntry,
  path: ValuesPath,
  wanted: string,
): ProposedFix | undefined {
  if (spelledShape(entry) === "map" && wanted !== "a list") return decodeIntoValuesFix(release, entry);
  // The items of these are maps, which no single value can stand for.
  const holdsMaps = LIST_FIELDS.test(String(path.at(-1))) && !/Ranges|IPs|Modes/.test(String(path.at(-1)));
  return wanted === "a list" && !holdsMaps ? listFix(release, entry) : undefined;
}

/** An empty value skips the `if` or `with` around its use. */
function isEmpty(node: ValuesNode): boolean {
  if (node.kind === "map") return node.members.size === 0;
  return node.kind === "list" ? node.items.length === 0 : node.kind === "unknown" || !node.value;
}

/** What the templates need, where the node is not that. */
function wantedKind(
  { reads, defaults }: KnownChart,
  path: ValuesPath,
  node: ValuesNode,
  uses: readonly Use[],
): string | undefined {
  if (uses.some(({ kind }) => kind !== "ranged" && kind !== "dumped")) return undefined;
  const fallback = defaults.at(path)?.value;
  const name = String(path.at(-1));
  const isRanged = uses.some(({ kind }) => kind === "ranged");
  const isDumped = uses.length > 0 && !isRanged;
  const [key] = reads.keysAt(path);

  if (key !== undefined && !isRanged && (fallback === undefined || isFields(fallback)))
    return node.kind === "map" ? undefined : `a map with keys such as ${quotedPath([key])}`;
  if (isRanged && node.kind === "scalar" && typeof node.value === "string")
    return Array.isArray(fallback) ? "a list" : isFields(fallback) ? "a map" : "a list or a map";
  if (Array.isArray(fallback) && node.kind !== "list") {
    const isOneItem =
      node.kind === "map" &&
      reads.keysAt([...path, 0]).some((field) => node.members.get(field)?.node.kind === "scalar");
    return (isDumped && LIST_FIELDS.test(name)) || (isRanged && isOneItem) ? "a list" : undefined;
  }
  const isMapField = isFields(fallback) && (MAP_FIELDS.test(name) || isMetadataMap(name));
  const isWrong = isDumped ? node.kind !== "map" : isRanged && node.kind === "list" && isMetadataMap(name);
  return isMapField && isWrong ? "a map" : undefined;
}
