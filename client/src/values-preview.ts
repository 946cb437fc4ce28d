import {
  commands,
  Disposable,
  DocumentLink,
  EventEmitter,
  languages,
  Range,
  Uri,
  ViewColumn,
  window,
  workspace,
} from "vscode";
import type { CodeLens } from "vscode-languageclient/node";
import {
  type PreviewLink,
  type PreviewTarget,
  RELEASE_INSTANCES_REQUEST,
  type ReleaseBlock,
  type ReleaseInstance,
  SHOW_VALUES_COMMAND,
  VALUES_PREVIEW_REQUEST,
  type ValuesPreview,
} from "../../server/src/lsp/values-protocol.js";
import type { LanguageServer } from "./server.js";

/** A preview is a read-only document, whose query says which release it shows. */
const SCHEME = "tfhelm-values";

const NO_SERVER = "# The tfhelm language server is not running.\n";

export function registerValuesPreview(server: LanguageServer): Disposable {
  const changes = new EventEmitter<Uri>();
  const links = new Map<string, readonly PreviewLink[]>();
  return Disposable.from(
    changes,
    commands.registerCommand(SHOW_VALUES_COMMAND, (block?: ReleaseBlock) => showValues(server, block)),
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changes.event,
      async provideTextDocumentContent(uri) {
        const preview = await server.request<ValuesPreview>(VALUES_PREVIEW_REQUEST, JSON.parse(uri.query));
        links.set(uri.toString(), preview?.links ?? []);
        return preview?.text ?? NO_SERVER;
      },
    }),
    languages.registerDocumentLinkProvider(
      { scheme: SCHEME },
      { provideDocumentLinks: ({ uri }) => links.get(uri.toString())?.map(toDocumentLink) },
    ),
    workspace.onDidCloseTextDocument(({ uri }) => links.delete(uri.toString())),
    server.onDidChangeValues(() => {
      for (const { uri } of workspace.textDocuments) if (uri.scheme === SCHEME) changes.fire(uri);
    }),
  );
}

/** The command palette gives no block. */
async function showValues(server: LanguageServer, given: ReleaseBlock | undefined): Promise<void> {
  const block = given ?? (await blockAtCursor(server));
  if (!block)
    return void window.showInformationMessage("Put the cursor in a helm_release to see its values.");
  const instances = (await server.request<ReleaseInstance[]>(RELEASE_INSTANCES_REQUEST, block)) ?? [];
  // Without any instance, the preview says why.
  const target: PreviewTarget | undefined = instances.length > 1 ? await pick(instances) : block;
  if (!target) return;
  const title = (target.address ?? `helm_release.${target.name}`).replace(/[\\/]/g, "-");
  const uri = Uri.from({ scheme: SCHEME, path: `${title}.yaml`, query: JSON.stringify(target) });
  await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
}

/** The last release that starts at or above the cursor, or else the file's first. */
async function blockAtCursor(server: LanguageServer): Promise<ReleaseBlock | undefined> {
  const editor = window.activeTextEditor;
  if (!editor) return undefined;
  const textDocument = { uri: editor.document.uri.toString() };
  const all = (await server.request<CodeLens[]>("textDocument/codeLens", { textDocument })) ?? [];
  const lenses = all.filter(({ command }) => command?.command === SHOW_VALUES_COMMAND);
  const lens = lenses.findLast(({ range }) => range.start.line <= editor.selection.active.line) ?? lenses[0];
  return lens?.command?.arguments?.[0] as ReleaseBlock | undefined;
}

async function pick(instances: readonly ReleaseInstance[]): Promise<ReleaseInstance | undefined> {
  const items = instances.map((instance) => ({
    label: instance.address,
    description: instance.root && `from ${instance.root}`,
    instance,
  }));
  const picked = await window.showQuickPick(items, {
    placeHolder: "Show the values of which instance?",
    matchOnDescription: true,
  });
  return picked?.instance;
}

function toDocumentLink({ line, start, end, uri, position }: PreviewLink): DocumentLink {
  const target = Uri.parse(uri).with({ fragment: `L${position.line + 1},${position.character + 1}` });
  return new DocumentLink(new Range(line, start, line, end), target);
}
