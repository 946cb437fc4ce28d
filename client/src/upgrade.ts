import { commands, Disposable, ProgressLocation, ViewColumn, window, workspace } from "vscode";
import {
  type Refusal,
  UPGRADE_CHOICES_REQUEST,
  UPGRADE_COMMAND,
  UPGRADE_PREVIEW_REQUEST,
  type UpgradeChoices,
  type UpgradePlace,
  type UpgradePreview,
  type UpgradeTarget,
} from "../../server/src/lsp/protocol/upgrade.js";
import { ReadOnlyDocuments, showReport } from "./read-only-documents.js";
import { type LanguageServer, NOT_RUNNING } from "./server.js";
import { toWorkspaceEdit } from "./workspace-edit.js";

/** Read-only documents that hold reports. */
const SCHEME = "tfhelm-upgrade";

const UPGRADE = "Upgrade";

export function registerUpgrade(server: LanguageServer): Disposable {
  const reports = new ReadOnlyDocuments(SCHEME);
  return Disposable.from(
    reports,
    commands.registerCommand(UPGRADE_COMMAND, async (place: UpgradePlace | undefined = cursorPlace()) => {
      const target = await pickTarget(server, place);
      if (target) await upgrade(server, target, reports);
    }),
  );
}

function cursorPlace(): UpgradePlace {
  const editor = window.activeTextEditor;
  const { line = 0, character = 0 } = editor?.selection.active ?? {};
  return { uri: editor?.document.uri.toString() ?? "", position: { line, character } };
}

async function pickTarget(server: LanguageServer, place: UpgradePlace): Promise<UpgradeTarget | undefined> {
  const choices = await ask<UpgradeChoices>(server, UPGRADE_CHOICES_REQUEST, place);
  if ("refusal" in choices) return void tell(choices.refusal);
  const rows = choices.charts.map((choice) => ({
    ...choice,
    label: choice.chart,
    description: choice.current,
  }));
  const choice =
    rows.length === 1 ? rows[0] : await window.showQuickPick(rows, { title: "Upgrade which chart?" });
  if (!choice) return undefined;
  const { chart, current, versions, doubt = "" } = choice;
  if (versions.length === 0) return void tell(`No newer version of ${chart} is known. ${doubt}`);
  const picked = await window.showQuickPick(
    versions.map(({ version, description }) => ({ label: version, description })),
    {
      title: `Upgrade ${chart} from ${current}`,
      placeHolder: `Pick a version to see what it changes. ${doubt}`,
    },
  );
  return picked && { ...place, chart, version: picked.label };
}

async function upgrade(
  server: LanguageServer,
  target: UpgradeTarget,
  reports: ReadOnlyDocuments,
): Promise<void> {
  const preview = await ask<UpgradePreview>(server, UPGRADE_PREVIEW_REQUEST, target);
  if ("refusal" in preview) return void tell(preview.refusal);
  await showReport(reports.add("/Upgrade report", preview.report), ViewColumn.Beside);
  if (preview.edits.length === 0) return void tell(preview.headline);
  if ((await tell(preview.headline, UPGRADE, "Cancel")) !== UPGRADE) return;

  const again = await ask<UpgradePreview>(server, UPGRADE_PREVIEW_REQUEST, target);
  if ("refusal" in again || JSON.stringify(again.edits) !== JSON.stringify(preview.edits))
    return void tell("Nothing is upgraded: the code has changed since the report. Start the upgrade again.");
  if (!(await workspace.applyEdit(toWorkspaceEdit(preview.edits), { isRefactoring: true })))
    void window.showErrorMessage("Nothing is upgraded: the editor could not change the files.");
}

async function ask<Result>(
  server: LanguageServer,
  method: string,
  params: UpgradePlace,
): Promise<Result | Refusal> {
  const result = await window.withProgress(
    { location: ProgressLocation.Window, title: "Reading the charts" },
    () => server.request<Result>(method, params),
  );
  return result ?? { refusal: NOT_RUNNING };
}

/** A notification turns `[text](target)` into a link, which a name from the code must not become. */
function tell(message: string, ...buttons: string[]): Thenable<string | undefined> {
  return window.showInformationMessage(message.replaceAll("](", "] (").trim(), ...buttons);
}
