import {
  commands,
  Disposable,
  env,
  EventEmitter,
  languages,
  Range,
  Uri,
  ViewColumn,
  window,
  workspace,
} from "vscode";
import {
  EXPLAIN_REQUEST,
  type ExplainParams,
  type ExplainResult,
} from "../../server/src/lsp/protocol/explain.js";
import { toDocumentLink } from "./links.js";
import { showReport } from "./read-only-documents.js";
import { type LanguageServer, NOT_RUNNING } from "./server.js";

/** One read-only document shows the latest explanation. */
const SCHEME = "tfhelm-explain";

const NO_SERVER: ExplainResult = { text: `${NOT_RUNNING}\n`, links: [] };

export function registerExplain(server: LanguageServer): Disposable {
  const page = Uri.from({ scheme: SCHEME, path: "Explanation" });
  const changes = new EventEmitter<Uri>();
  let latest: ExplainResult | undefined;

  async function explain(output: string, whenEmpty: string): Promise<void> {
    if (output.trim() === "") return void window.showInformationMessage(whenEmpty);
    const editor = [window.activeTextEditor, ...window.visibleTextEditors].find(
      (each) => each?.document.uri.scheme === "file",
    );
    const params: ExplainParams = { output, document: editor?.document.uri.toString() };
    const request = server.request<ExplainResult>(EXPLAIN_REQUEST, params);
    window.setStatusBarMessage("$(sync~spin) Explaining the error", request);
    latest = (await request) ?? NO_SERVER;
    changes.fire(page);
    const codeColumn = editor?.viewColumn ?? ViewColumn.One;
    const { target } = latest;
    if (target) {
      const { line, character } = target.position;
      const selection = new Range(line, character, line, character);
      await window.showTextDocument(Uri.parse(target.uri), { viewColumn: codeColumn, selection });
    }
    await showReport(page, editor || target ? codeColumn + 1 : codeColumn);
  }

  return Disposable.from(
    changes,
    commands.registerCommand("tfhelm.explainClipboard", async () =>
      explain(await env.clipboard.readText(), "Copy Terraform's output first: the clipboard is empty."),
    ),
    commands.registerCommand("tfhelm.explainTerminalSelection", async () =>
      explain(await terminalSelection(), "Select Terraform's output in the terminal first."),
    ),
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changes.event,
      provideTextDocumentContent: () => latest?.text ?? "",
    }),
    languages.registerDocumentLinkProvider(
      { scheme: SCHEME },
      { provideDocumentLinks: () => latest?.links.map(toDocumentLink) },
    ),
  );
}

/** VS Code gives a terminal's selection only by way of the clipboard, whose text is then put back. */
async function terminalSelection(): Promise<string> {
  if (!window.activeTerminal) return "";
  const saved = await env.clipboard.readText();
  try {
    await env.clipboard.writeText("");
    await commands.executeCommand("workbench.action.terminal.copySelection");
    return await env.clipboard.readText();
  } finally {
    await env.clipboard.writeText(saved);
  }
}
