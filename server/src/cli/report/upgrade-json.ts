import type { Impact } from "../../features/upgrade/impact.js";
import type { ChartInUse } from "../../features/upgrade/inventory.js";
import type { LeftOut } from "../../features/upgrade/left-out.js";
import type { Declined, UpgradePlan } from "../../features/upgrade/plan.js";
import { currentVersion, hasSensitiveVersion, type ReleaseUse } from "../../features/upgrade/uses.js";
import type { UpgradeEdits } from "../../features/upgrade/write.js";
import { formatPath } from "../../helm/values/tree.js";
import { MASK } from "../../terraform/values/marks.js";
import type { Span } from "../../text/source.js";
import { displayPath } from "../output.js";
import { jsonText, placeOf, unreadModulesJson } from "./json.js";

export function inventoryJson(charts: readonly ChartInUse[], leftOut: LeftOut): string {
  return jsonText({
    charts: charts.map(({ chart, repository, newest, doubt, retirement, versions }) => ({
      chart,
      repository,
      newest: newest ?? null,
      doubt,
      retirement: retirement ?? null,
      versions: versions.map(({ label, isBehind, uses, impacts }) => ({
        version: label,
        behind: isBehind ?? null,
        releases: uses.map((use) => {
          const impact = impacts.find((each) => each.use === use);
          return { ...releaseJson(use), findings: impact && findingsJson(impact) };
        }),
      })),
    })),
    ...leftOutJson(leftOut),
  });
}

export function upgradeJson(
  plan: UpgradePlan,
  leftOut: LeftOut,
  edits: UpgradeEdits | undefined,
  diff: string | undefined,
): string {
  return jsonText({
    chart: plan.chart,
    releases: plan.impacts.map((impact) => ({
      ...releaseJson(impact.use),
      from: hasSensitiveVersion(impact.use.release) ? MASK : (currentVersion(impact.use.release) ?? null),
      to: impact.to,
      compared: impact.knowsCurrent,
      findings: findingsJson(impact),
      doubtfulKeys: impact.doubtfulKeys.map(({ path, cause, at }) => ({
        key: formatPath(path),
        cause,
        ...spanJson(at),
      })),
      renames: impact.renames,
      defaults: impact.defaults.map(({ path, from, to }) => ({ key: formatPath(path), from, to })),
    })),
    upToDate: plan.upToDate.map(releaseJson),
    edits: (edits?.edits ?? []).map((edit) => ({ ...spanJson(edit), text: edit.text })),
    declined: [...plan.unavailable, ...(edits?.declined ?? [])].map(declinedJson),
    ...leftOutJson(leftOut),
    diff,
  });
}

function leftOutJson({ releases, modules }: LeftOut) {
  return { leftOut: releases.map(declinedJson), unreadModules: unreadModulesJson(modules) };
}

function declinedJson({ use, reason }: Declined) {
  return { ...releaseJson(use), reason };
}

function releaseJson({ release, root, environment }: ReleaseUse) {
  return { address: release.address, root: displayPath(root), environment };
}

function findingsJson({ breakages }: Impact) {
  return breakages.map(({ at, ...breakage }) => ({ ...breakage, ...spanJson(at) }));
}

function spanJson({ file, start, end }: Span) {
  return { file: displayPath(file.path), range: { start: placeOf(file, start), end: placeOf(file, end) } };
}
