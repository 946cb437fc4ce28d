import { commands, Disposable, StatusBarAlignment, window, workspace } from "vscode";
import { SETTINGS_SECTION } from "../../server/src/lsp/protocol/common.js";
import {
  ENVIRONMENTS_REQUEST,
  type ModuleEnvironments,
  WRITE_ENVIRONMENTS_REQUEST,
} from "../../server/src/lsp/protocol/environments.js";
import { isTerraformCode } from "./documents.js";
import type { LanguageServer } from "./server.js";
import { onDidChangeSettings, readSettings } from "./settings.js";

const PICK_COMMAND = "tfhelm.pickEnvironment";
const ALL = "All environments";

/** A status bar item that shows the environment in use, and picks another. */
export function registerEnvironments(server: LanguageServer): Disposable {
  const item = window.createStatusBarItem("tfhelm.environment", StatusBarAlignment.Right);
  item.name = "tfhelm environment";
  item.command = PICK_COMMAND;
  const update = async (): Promise<void> => {
    const editor = window.activeTextEditor;
    const { names, suggested } = await environmentsOfActiveFile(server);
    // The user has moved on while the server answered, and that has started an update of its own.
    if (editor !== window.activeTextEditor) return;
    const { environment } = readSettings();
    const isMissing = environment !== "" && !names.includes(environment);
    item.text = suggested
      ? "$(layers) Set up environments"
      : `$(${isMissing ? "warning" : "layers"}) ${environment || ALL}`;
    item.tooltip =
      isMissing && !suggested
        ? "This module has no such environment, so its releases are not checked"
        : "The variables that tfhelm checks with";
    if (suggested || names.length > 0) item.show();
    else item.hide();
  };
  void update();
  return Disposable.from(
    item,
    commands.registerCommand(PICK_COMMAND, () => pickEnvironment(server).then(update)),
    window.onDidChangeActiveTextEditor(update),
    workspace.onDidSaveTextDocument(update),
    onDidChangeSettings(() => void update()),
  );
}

async function environmentsOfActiveFile(server: LanguageServer): Promise<ModuleEnvironments> {
  const document = window.activeTextEditor?.document;
  const isRelevant = document && (isTerraformCode(document) || document.fileName.endsWith(".tfvars"));
  const found =
    isRelevant &&
    (await server.request<ModuleEnvironments>(ENVIRONMENTS_REQUEST, { uri: document.uri.toString() }));
  return found || { names: [] };
}

async function pickEnvironment(server: LanguageServer): Promise<void> {
  const uri = window.activeTextEditor?.document.uri.toString();
  const { names, suggested } = await environmentsOfActiveFile(server);
  if (suggested) {
    const offer = {
      label: `Write environments: ["${suggested.pattern}"] to .tfhelm.yaml`,
      detail: `Finds ${suggested.names.join(", ")}`,
    };
    if (await window.showQuickPick([offer])) await server.request(WRITE_ENVIRONMENTS_REQUEST, { uri });
  } else if (names.length === 0) {
    void window.showInformationMessage(
      "This module has no environments. Name them under environments in .tfhelm.yaml.",
    );
  } else {
    const picked = await window.showQuickPick([ALL, ...names], {
      placeHolder: "Check with the variables of which environment?",
    });
    const isGlobal = !workspace.workspaceFolders;
    if (picked)
      await workspace
        .getConfiguration(SETTINGS_SECTION)
        .update("environment", picked === ALL ? undefined : picked, isGlobal);
  }
}
