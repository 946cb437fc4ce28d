import { commands, Disposable, StatusBarAlignment, Uri, window } from "vscode";
import type { DocumentStatus } from "../../server/src/lsp/protocol/status.js";
import type { LanguageServer } from "./server.js";
import { statusText, statusTooltip } from "./status-text.js";

const SHOW_LOG_COMMAND = "tfhelm.showLog";

/** A status bar item that says which provider and which charts the active file is checked with. */
export function registerStatus(server: LanguageServer): Disposable {
  const item = window.createStatusBarItem("tfhelm.status", StatusBarAlignment.Right);
  item.name = "tfhelm";
  item.command = SHOW_LOG_COMMAND;
  let statuses: readonly DocumentStatus[] = [];

  function update(): void {
    const active = window.activeTextEditor?.document.uri.toString();
    const status = statuses.find(({ uri }) => Uri.parse(uri).toString() === active);
    if (!status) return item.hide();
    item.text = statusText(status);
    item.tooltip = statusTooltip(status);
    item.show();
  }

  return Disposable.from(
    item,
    commands.registerCommand(SHOW_LOG_COMMAND, () => server.showLog()),
    window.onDidChangeActiveTextEditor(update),
    server.onDidChangeStatus((changed) => {
      statuses = changed;
      update();
    }),
  );
}
