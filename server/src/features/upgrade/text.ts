import { formatPath } from "../../helm/values/tree.js";
import { groupBy } from "../../text/collections.js";
import { counted } from "../../text/phrases.js";
import { fileAndLine, type ShowPath } from "../places.js";
import { unreadModulesLines } from "../unread-modules.js";
import type { BreakageKind } from "./breakages.js";
import type { DefaultChange } from "./defaults.js";
import type { Impact } from "./impact.js";
import type { ChartInUse, VersionInUse } from "./inventory.js";
import type { LeftOut } from "./left-out.js";
import type { Declined, UpgradePlan } from "./plan.js";
import { type ReleaseUse, shownNames, versionLabel } from "./uses.js";
import type { UpgradeEdits } from "./write.js";

const MAX_DEFAULTS = 20;
const MAX_VALUE_LENGTH = 50;

const DOUBTS = {
  unlisted: "is gone from the chart's values.yaml, though a template may still read it",
  unused: "is still in the chart's values.yaml, but no template reads it any more",
} as const;

const KINDS: readonly { kind: BreakageKind; heading: string; one: string; many: string }[] = [
  {
    kind: "unread",
    heading: "Keys that are no longer read",
    one: "key no longer read",
    many: "keys no longer read",
  },
  {
    kind: "required",
    heading: "Newly required values",
    one: "newly required value",
    many: "newly required values",
  },
  { kind: "schema", heading: "Schema violations", one: "schema violation", many: "schema violations" },
  {
    kind: "shape",
    heading: "Values of the wrong shape",
    one: "value of the wrong shape",
    many: "values of the wrong shape",
  },
];

export function inventoryLines(charts: readonly ChartInUse[], leftOut: LeftOut, show: ShowPath): string[] {
  const others = leftOutLines(leftOut, show);
  if (charts.length === 0)
    return ["No release here is known to take its chart from a repository.", ...others];
  const sections = charts.flatMap(({ chart, repository, newest, doubt, retirement, versions }) => {
    const width = Math.max(...versions.map(({ label }) => label.length));
    return [
      `${chart} at ${repository}`,
      ...indented([
        `Newest: ${newest ?? "unknown"}.${doubt ? ` ${doubt}` : ""}`,
        ...(retirement ? [`Retired: ${retirement}`] : []),
        ...versions.map(
          (each) => `${each.label.padEnd(width)}  ${counted(each.uses.length, "release")}${outlook(each)}`,
        ),
      ]),
      "",
    ];
  });
  return [
    ...sections,
    ...others,
    ...(others.length > 0 ? [""] : []),
    "For the details, add --chart NAME. To write an upgrade, add --to VERSION too.",
  ];
}

function outlook({ isBehind, impacts }: VersionInUse): string {
  if (isBehind === undefined) return "";
  if (!isBehind) return ", up to date";
  return `. Upgrading: ${impacts.length > 0 ? inShort(impacts) : "the newest chart cannot be loaded"}`;
}

/** What several releases have in common counts once. */
export function inShort(impacts: readonly Impact[]): string {
  const breakages = groupBy(
    impacts.flatMap((impact) => impact.breakages),
    ({ at, message }) => [at.file.path, at.start, message].join("\0"),
  );
  const counts = KINDS.flatMap(({ kind, one, many }) => {
    const count = breakages.filter(([first]) => first.kind === kind).length;
    return count > 0 ? counted(count, one, many) : [];
  });
  const defaults = new Set(
    impacts.flatMap((it) => it.defaults.filter(isInBoth).map(({ path }) => formatPath(path))),
  );
  return [
    ...(counts.length > 0 ? counts : ["no value is known to break"]),
    impacts.some(({ knowsCurrent }) => knowsCurrent)
      ? counted(defaults.size, "changed default")
      : "defaults not compared",
  ].join(", ");
}

/** Releases with the same report share it. */
export function planLines({ impacts, upToDate, unavailable }: UpgradePlan, show: ShowPath): string[] {
  const reports = impacts.map((impact) => ({ use: impact.use, lines: impactLines(impact, show) }));
  return [
    ...groupBy(reports, ({ lines }) => lines.join("\n")).flatMap((group) => [
      ...releaseNames(
        group.map(({ use }) => use),
        show,
      ),
      ...indented(group[0].lines),
      "",
    ]),
    ...releaseNames(upToDate, show).map((name) => `Up to date: ${name}`),
    ...declinedLines(unavailable, "Not compared", show),
  ];
}

export function editLines({ edits, declined }: UpgradeEdits, verb: string, show: ShowPath): string[] {
  return [
    ...edits.map((edit) => `${verb} ${edit.text} to ${fileAndLine(edit, show)}`),
    ...declinedLines(declined, "Not upgraded", show),
  ];
}

export function leftOutLines({ releases, modules }: LeftOut, show: ShowPath): string[] {
  return [...declinedLines(releases, "Not looked at", show), ...unreadModulesLines(modules)];
}

function impactLines(impact: Impact, show: ShowPath): string[] {
  const { use, to, appVersions: app, breakages, renames, knowsCurrent } = impact;
  const application =
    app.from && app.to && app.from !== app.to ? ` (application ${app.from} → ${app.to})` : "";
  return [
    `${shownNames(use).chart} ${versionLabel(use.release)} → ${to}${application}`,
    ...(knowsCurrent
      ? []
      : ["Today's chart is not at hand: some findings may not be new, and defaults are not compared."]),
    ...(use.release.error
      ? ["The provider rejects this release's values, so they are only partly checked."]
      : []),
    ...(use.release.values.open ? ["Some values are not known from the code, and are not checked."] : []),
    ...(breakages.length === 0 ? ["No value that is set here is known to break."] : []),
    ...KINDS.flatMap(({ kind, heading }) =>
      section(
        heading,
        breakages.flatMap((it) => (it.kind === kind ? `${fileAndLine(it.at, show)}: ${it.message}` : [])),
      ),
    ),
    ...section(
      "Keys to look up in the chart's notes",
      impact.doubtfulKeys.map(
        ({ path, cause, at }) => `${fileAndLine(at, show)}: ${formatPath(path)} ${DOUBTS[cause]}.`,
      ),
    ),
    ...section(
      "Renamed keys",
      renames.map((rename) => `${rename.from} → ${rename.to}`),
    ),
    ...section("Defaults that change", defaultLines(impact.defaults)),
  ];
}

/** Most keys that come and go have only moved, so they are counted and not listed. */
function defaultLines(changes: readonly DefaultChange[]): string[] {
  const changed = changes.filter(isInBoth);
  const rest = [
    [changed.length - MAX_DEFAULTS, "more changed"],
    [changes.filter(({ from }) => from === undefined).length, "added"],
    [changes.filter(({ to }) => to === undefined).length, "removed"],
  ] as const;
  const counts = rest.flatMap(([count, what]) => (count > 0 ? `${count} ${what}` : [])).join(", ");
  return [
    ...changed
      .toSorted((a, b) => a.path.length - b.path.length)
      .slice(0, MAX_DEFAULTS)
      .map(({ path, from, to }) => `${formatPath(path)}: ${shortChange(from, to)}`),
    ...(counts ? [`(${counts}; tfhelm upgrade --format json lists all)`] : []),
  ];
}

function isInBoth({ from, to }: DefaultChange): boolean {
  return from !== undefined && to !== undefined;
}

/** Long values are shown from shortly before their first difference. */
function shortChange(from: unknown, to: unknown): string {
  const [old, current] = [JSON.stringify(from), JSON.stringify(to)];
  let same = 0;
  while (same < old.length && old[same] === current[same]) same++;
  const start = Math.max(old.length, current.length) > MAX_VALUE_LENGTH ? Math.max(same - 15, 0) : 0;
  const end = start + MAX_VALUE_LENGTH;
  return [old, current]
    .map(
      (text) =>
        `${start > 0 ? "…" : ""}${text.slice(start, end).toWellFormed()}${text.length > end ? "…" : ""}`,
    )
    .join(" → ");
}

function declinedLines(declined: readonly Declined[], verdict: string, show: ShowPath): string[] {
  return groupBy(declined, ({ reason }) => reason).flatMap((group) => [
    ...releaseNames(
      group.map(({ use }) => use),
      show,
    ).map((name) => `${verdict}: ${name}`),
    ...indented([group[0].reason]),
  ]);
}

function releaseNames(uses: readonly ReleaseUse[], show: ShowPath): string[] {
  return groupBy(uses, ({ root, release }) => `${root}\0${release.address}`).map((group) => {
    const [{ root, release }] = group;
    const environments = group.flatMap(({ environment }) => environment ?? []).join(", ");
    return `${release.address} (${show(root) === "." ? fileAndLine(release.header, show) : show(root)})${environments && ` in ${environments}`}`;
  });
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`${heading}:`, ...indented(lines)] : [];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
