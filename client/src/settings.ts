import { Disposable, extensions, workspace } from "vscode";
import { type Settings, SETTINGS_SECTION } from "../../server/src/lsp/protocol/common.js";
import { findTerraformExtension } from "./terraform-extension.js";

export function readSettings(): Settings {
  const configuration = workspace.getConfiguration(SETTINGS_SECTION);
  return {
    offline: configuration.get("offline", false),
    stateFile: configuration.get("stateFile", ""),
    varFiles: configuration.get("varFiles", []),
    environment: configuration.get("environment", ""),
    // These two are facts about the editor, which a workspace's own settings must not be able to override.
    trusted: workspace.isTrusted,
    syntaxErrors: !findTerraformExtension(),
  };
}

export function onDidChangeSettings(listener: () => void): Disposable {
  return Disposable.from(
    workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration(SETTINGS_SECTION)) listener();
    }),
    workspace.onDidGrantWorkspaceTrust(listener),
    extensions.onDidChange(listener),
  );
}
