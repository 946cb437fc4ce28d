import type { Connection } from "vscode-languageserver";
import { withChartData } from "../../engine/check-paths.js";
import { UserError } from "../../engine/user-error.js";
import { newerVersions, usesAt, withSharers } from "../../features/upgrade/choices.js";
import { doubtOf } from "../../features/upgrade/inventory.js";
import { planUpgrade, requireAvailable } from "../../features/upgrade/plan.js";
import { editLines, inShort, planLines } from "../../features/upgrade/text.js";
import {
  type ChartUse,
  chartUses,
  modulesAround,
  shownNames,
  versionLabel,
} from "../../features/upgrade/uses.js";
import { planEdits } from "../../features/upgrade/write.js";
import { groupBy } from "../../text/collections.js";
import {
  type Refusal,
  UPGRADE_CHOICES_REQUEST,
  UPGRADE_PREVIEW_REQUEST,
  type UpgradeChoices,
  type UpgradePlace,
  type UpgradePreview,
  type UpgradeTarget,
} from "../protocol/upgrade.js";
import type { Session } from "../session.js";
import { focusOn } from "./focus.js";
import { workspacePaths } from "./places.js";
import { refusalOf } from "./refusal.js";

export function serveUpgrade(connection: Connection, session: Session): void {
  const refuse = (error: unknown): Refusal => ({
    refusal: refusalOf(session, "Planning the upgrade", error),
  });
  connection.onRequest<UpgradeChoices, void>(UPGRADE_CHOICES_REQUEST, (place: UpgradePlace) =>
    withChartData(session.engine, () => choices(session, place)).catch(refuse),
  );
  connection.onRequest<UpgradePreview, void>(UPGRADE_PREVIEW_REQUEST, (target: UpgradeTarget) =>
    preview(session, target).catch(refuse),
  );
}

function choices(session: Session, place: UpgradePlace): UpgradeChoices {
  const charts = groupBy(usesFor(session, place), ({ chart }) => chart).map((uses) => ({
    chart: shownNames(uses[0]).chart,
    current: [...new Set(uses.map(({ release }) => versionLabel(release)))].join(", "),
    versions: newerVersions(uses),
    doubt: doubtOf(uses[0].release),
  }));
  return { charts };
}

async function preview(session: Session, target: UpgradeTarget): Promise<UpgradePreview> {
  const { engine, documents } = session;
  const { chart, version } = target;
  const plan = await withChartData(engine, () => {
    const chosen = usesFor(session, target);
    const modules = modulesAround(engine, chosen).filter(
      (module) => !engine.configFor(module).excludes(module),
    );
    const all = chartUses(engine, modules);
    // The client knows a sensitive name only by its mask.
    const name = chosen.find((use) => shownNames(use).chart === chart)?.chart ?? chart;
    return planUpgrade(withSharers(all, chosen, { chart: name, version }), name, version);
  });
  requireAvailable(plan);
  if (plan.impacts.length === 0) throw new UserError(`${chart} is at ${version} already.`);
  const planned = await planEdits(engine, plan.impacts);
  const show = workspacePaths(session);
  const [declined] = planned.declined;
  return {
    headline:
      planned.edits.length === 0
        ? `${chart} is not upgraded. ${declined?.reason ?? ""}`
        : `Upgrade ${chart} to ${version}? ${inShort(plan.impacts).replace(/^n/, "N")}.${declined ? " Some releases stay as they are." : ""}`,
    report: `${[...planLines(plan, show), ...editLines(planned, "Would write", show)].join("\n")}\n`,
    edits: engine.finish(planned.edits).map((edit) => {
      const [view] = documents.viewsOf(edit.file);
      return { uri: view.uri, range: view.rangeOf(edit), newText: edit.text };
    }),
  };
}

function usesFor(session: Session, { uri, position }: UpgradePlace): readonly ChartUse[] {
  const focus = focusOn(session, uri);
  const all = focus ? chartUses(session.engine, focus.directories) : [];
  if (!focus || all.length === 0)
    throw new UserError("Open a Terraform file with a release that takes its chart from a repository.");
  return usesAt(all, focus.file, focus.view.offsetAt(position));
}
