import { window } from "vscode";
import type { CodeLens } from "vscode-languageclient/node";
import {
  RELEASE_INSTANCES_REQUEST,
  type ReleaseBlock,
  type ReleaseInstance,
  SHOW_VALUES_COMMAND,
} from "../../server/src/lsp/protocol/values.js";
import type { LanguageServer } from "./server.js";

/** The last release that starts at or above the cursor, or else the file's first. */
export async function blockAtCursor(server: LanguageServer): Promise<ReleaseBlock | undefined> {
  const editor = window.activeTextEditor;
  if (!editor) return undefined;
  const textDocument = { uri: editor.document.uri.toString() };
  const all = (await server.request<CodeLens[]>("textDocument/codeLens", { textDocument })) ?? [];
  const lenses = all.filter(({ command }) => command?.command === SHOW_VALUES_COMMAND);
  const lens = lenses.findLast(({ range }) => range.start.line <= editor.selection.active.line) ?? lenses[0];
  return lens?.command?.arguments?.[0] as ReleaseBlock | undefined;
}

export async function instancesOf(server: LanguageServer, block: ReleaseBlock): Promise<ReleaseInstance[]> {
  return (await server.request<ReleaseInstance[]>(RELEASE_INSTANCES_REQUEST, block)) ?? [];
}

export async function pickInstance(
  instances: readonly ReleaseInstance[],
  placeHolder: string,
): Promise<ReleaseInstance | undefined> {
  const items = instances.map((instance) => ({
    label: instance.address,
    description: [
      instance.environment && `in ${instance.environment}`,
      instance.root && `from ${instance.root}`,
    ]
      .filter(Boolean)
      .join(" "),
    instance,
  }));
  const picked = await window.showQuickPick(items, {
    placeHolder,
    matchOnDescription: true,
  });
  return picked?.instance;
}
