import { topLevelBlockAt } from "../../hcl/edit/syntax.js";
import type { Release } from "../../helm/release.js";
import { hasSecretKey } from "../../helm/values/mask.js";
import { formatPath, nodeAt, plainValue } from "../../helm/values/tree.js";
import { groupBy } from "../../text/collections.js";
import { withoutRepeats } from "../../text/edit.js";
import { type Span, textOf } from "../../text/source.js";
import { defineRule, type Problem, type RuleContext } from "../rule.js";
import { quotedPath } from "../values/documents.js";
import { quoted } from "../wording.js";
import { effectiveValue, isTruthy } from "./effective-values.js";
import { withLocalChart } from "./example-chart.js";
import { adviceFor, type KeyAdvice } from "./key-advice.js";
import { checkAgainstChart, type KnownChart, knownChartOf } from "./known-chart.js";
import { type UnreadKey, unreadKeys } from "./unread-keys.js";
import { placeOfKey } from "./value-places.js";

const CHART = { "templates/deployment.yaml": "image: app:{{ .Values.image.tag }}\n" };

const TRIGGER_NAME =
  /timestamp|checksum|hash|digest|trigger|dummy|nonce|redeploy|(^|[_-])(sha\d*|md5)($|[_-])|force[_-]?(up|re|roll|deploy)|depends[_-]?on/i;
const TRIGGER_VALUE = /\b((plan)?timestamp|uuid|(file)?(base64)?(md5|sha\d+))\(|\btime_(static|rotating)\./;

export const chartKeyUnread = defineRule({
  id: "chart-key-unread",
  severity: "warning",
  docs: {
    what: "Finds keys that this version of the chart never reads.",
    why: `Helm ignores a key that no template reads, so a typo, a key at the wrong depth, a missing subchart prefix or a key that the chart has renamed applies without complaint and does nothing. The fix moves the value to the nearest key that the chart does read. \`--unsafe-fixes\` applies it only where one key is clearly nearest, belongs to the same container, and takes that kind of value. The \`set\` entries of one section share a finding, and so do the keys of a Kubernetes manifest that is given as values.

| The key | Severity |
| --- | --- |
| Makes the chart refuse to render | error |
| Has a near key, or is ignored by a pinned remote chart | warning |
| Is empty, repeats a key that is set rightly, or has no near key in a local chart | info |
| Is ignored by the newest version of an unpinned chart | info |

Nothing is reported for keys in the chart's own \`values.yaml\`, nulls, holders of YAML anchors, keys that only force an upgrade, keys that a template inside the values names, keys of a shared file that another release reads, or wherever the templates cannot be followed.`,
    bad: withLocalChart(CHART, 'set = [{ name = "imageTag", value = "v2" }]'),
    good: withLocalChart(CHART, 'set = [{ name = "image.tag", value = "v2" }]'),
  },

  checkValues: (release, context) =>
    checkAgainstChart(release, (known) => [
      ...(hasTemplates(known) ? ignoredKeys(release, known, context) : []),
      ...removedKeys(release, known),
    ]),
});

/** A chart without any is a stand-in, or only carries CRDs. */
function hasTemplates({ chart }: KnownChart): boolean {
  return chart.subcharts.length > 0 || [...chart.files.keys()].some((name) => name.startsWith("templates/"));
}

function ignoredKeys(release: Release, known: KnownChart, context: RuleContext): Problem[] {
  const unread = unreadKeys(release, known).filter((key) => !isReadElsewhere(release, key, context));
  const manifests = unread.filter(startsManifest);
  const found = unread
    .filter((key) => !manifests.some(({ input }) => input === key.input))
    .map((key) => ({ key, advice: adviceFor(release, known, key) }));
  const destinations = found.flatMap(({ advice }) => advice?.destinations ?? []);
  const judged = found.flatMap(({ key, advice }) => {
    const problem = judge(release, known, key, advice);
    if (!problem) return [];
    // Which of two values gets one key is the author's choice.
    const isContested = advice?.destinations.some(
      (it) => destinations.indexOf(it) !== destinations.lastIndexOf(it),
    );
    const fixes = problem.fixes?.map((fix) => ({ ...fix, preferred: fix.preferred && !isContested }));
    return [{ key, advice, problem: { ...problem, fixes } }];
  });
  const [inEntries, inDocuments] = [
    // Provider 2 applies entries in an order of its own.
    judged
      .filter(({ key }) => key.input.form === "entry")
      .toSorted((a, b) => a.problem.at.start - b.problem.at.start),
    judged.filter(({ key }) => key.input.form !== "entry"),
  ];
  return [
    ...manifests.map(({ input, path }) => ({
      ...placeOfKey(input, path),
      message: `This object is never created: it is a Kubernetes manifest, and ${known.label} ignores it as values. Put it in a chart's templates, or apply it with kubernetes_manifest.`,
    })),
    ...inDocuments.map(({ problem }) => problem),
    ...groupBy(
      inEntries,
      ({ key, advice, problem }) => `${problem.severity} ${formatPath(key.path)} ${advice?.targets}`,
    ).map(([first, ...others]) =>
      joined(
        first.problem,
        others.map(({ problem }) => problem),
      ),
    ),
  ];
}

function startsManifest({ input, path }: UnreadKey): boolean {
  const root = input.form === "entry" ? undefined : input.root;
  return path.join() === "apiVersion" && !!root && ["kind", "metadata"].every((key) => nodeAt(root, [key]));
}

/** A section takes a `set` entry for each of its keys, and is one mistake with one fix. */
function joined(first: Problem, others: readonly Problem[]): Problem {
  const places = new Set([first, ...others].map(({ at }) => `${at.start} ${at.file.path}`));
  const fixes = first.fixes?.map((fix) => {
    const parts = [fix, ...others.map((other) => other.fixes?.find(({ title }) => title === fix.title))];
    return {
      ...fix,
      preferred: parts.every((part) => part?.preferred),
      edits: withoutRepeats(parts.flatMap((part) => part?.edits ?? [])),
    };
  });
  const count = places.size > 1 ? ` It is in ${places.size} entries.` : "";
  return { ...first, message: first.message + count, fixes };
}

function judge(
  release: Release,
  known: KnownChart,
  key: UnreadKey,
  advice: KeyAdvice | undefined,
): Problem | undefined {
  if (!advice?.fixes.some(({ preferred }) => preferred) && forcesUpgrade(key)) return undefined;
  const isEmpty = key.leaves.every(({ node }) => {
    const value = plainValue(node);
    return node.kind !== "unknown" && (value === "" || typeof value === "object");
  });
  // The author of a local chart knows its keys, and often passes it more than it needs.
  const isSurplus = advice ? advice.isRedundant : release.chart.source?.kind === "local";
  const place = placeOfKey(key.input, key.path);
  if (isSurplus && isInVariable(place.at)) return undefined;
  // Advice would spell out the key.
  const shown = hasSecretKey(key.input, key.path) ? undefined : advice;
  return {
    ...place,
    severity: isEmpty || isSurplus ? "info" : "warning",
    message: `${quotedPath(key.path, key.input)} has no effect: ${known.label} never reads it. ${shown?.remedy ?? "Remove it, or look up what the chart calls this setting."}`,
    fixes: shown?.fixes,
  };
}

/** An object that a variable brings whole has other uses for its other keys. */
function isInVariable({ file, start }: Span): boolean {
  return (
    /\.(tf|tofu)$/.test(file.path) &&
    /^(variable|module)$/.test(topLevelBlockAt(file, start)?.type.text ?? "")
  );
}

/** A changed value makes Terraform upgrade the release, or wait for something, whether it is read or not. */
function forcesUpgrade({ path, leaves }: UnreadKey): boolean {
  return leaves.every(({ path: leaf, node }) => {
    const site = node.input.form === "entry" ? node.input.object.members.get("value")?.site : undefined;
    const sources = [
      site,
      node.span,
      ...(node.kind === "unknown" ? node.holes.map(({ origin }) => origin) : []),
    ];
    return (
      TRIGGER_NAME.test(leaf.slice(path.length - 1).join("_")) ||
      sources.some((source) => source && TRIGGER_VALUE.test(textOf(source)))
    );
  });
}

/** One file or local can serve several charts, each of which reads its part. */
function isReadElsewhere(release: Release, { input, path }: UnreadKey, { module }: RuleContext): boolean {
  const { at } = placeOfKey(input, path);
  return module.releases.some(
    (other) =>
      other.chart.name !== release.chart.name &&
      nodeAt(other.values, path) !== undefined &&
      [...other.documents, ...other.entries].some((each) => {
        const place = placeOfKey(each, path).at;
        return place.file === at.file && place.start === at.start;
      }) &&
      knownChartOf(other)?.reads.lookup(path).status !== "unread",
  );
}

function* removedKeys(release: Release, { reads, defaults, label }: KnownChart): Generator<Problem> {
  for (const { path, message, fails } of reads.removed) {
    const node = nodeAt(release.values, path);
    if (!node || !isTruthy(effectiveValue(release, defaults, path)?.value)) continue;
    const outcome = fails
      ? `Apply will fail: ${label} refuses ${quotedPath(path)}`
      : `${quotedPath(path)} has no effect: ${label} no longer uses it`;
    yield {
      ...placeOfKey(node.input, path),
      severity: fails ? "error" : "warning",
      message: `${outcome}. The chart says: ${quoted(message)}.`,
    };
  }
}
