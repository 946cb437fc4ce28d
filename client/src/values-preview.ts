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
  RENDER_COMMAND,
  RENDER_REQUEST,
  SHOW_VALUES_COMMAND,
  VALUES_PREVIEW_REQUEST,
  type ValuesPreview,
} from "../../server/src/lsp/values-protocol.js";
import type { LanguageServer } from "./server.js";

/** A preview is a read-only document, whose query says which release it shows. */
interface PreviewKind {
  readonly noun: string;
  readonly scheme: string;
  readonly command: string;
  readonly request: string;
  readonly extension: string;
  /** Manifests do not, since each refresh runs a program. */
  readonly followsTyping: boolean;
}

const KINDS: readonly PreviewKind[] = [
  {
    noun: "values",
    scheme: "tfhelm-values",
    command: SHOW_VALUES_COMMAND,
    request: VALUES_PREVIEW_REQUEST,
    extension: ".yaml",
    followsTyping: true,
  },
  {
    noun: "manifests",
    scheme: "tfhelm-manifests",
    command: RENDER_COMMAND,
    request: RENDER_REQUEST,
    extension: ".manifests.yaml",
    followsTyping: false,
  },
];

const NO_SERVER = "# The tfhelm language server is not running.\n";

export function registerValuesPreview(server: LanguageServer): Disposable {
  return Disposable.from(...KINDS.map((kind) => registerPreview(server, kind)));
}

function registerPreview(server: LanguageServer, kind: PreviewKind): Disposable {
  const { scheme } = kind;
  const changes = new EventEmitter<Uri>();
  const links = new Map<string, readonly PreviewLink[]>();
  return Disposable.from(
    changes,
    commands.registerCommand(kind.command, async (block?: ReleaseBlock) => {
      const uri = await choosePreview(server, kind, block);
      if (!uri) return;
      if (links.has(uri.toString())) changes.fire(uri);
      await window.showTextDocument(uri, {
        viewColumn: ViewColumn.Beside,
        preserveFocus: true,
        preview: false,
      });
    }),
    workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changes.event,
      async provideTextDocumentContent(uri) {
        const preview = await server.request<ValuesPreview>(kind.request, JSON.parse(uri.query));
        links.set(uri.toString(), preview?.links ?? []);
        return preview?.text ?? NO_SERVER;
      },
    }),
    languages.registerDocumentLinkProvider(
      { scheme },
      { provideDocumentLinks: ({ uri }) => links.get(uri.toString())?.map(toDocumentLink) },
    ),
    workspace.onDidCloseTextDocument(({ uri }) => links.delete(uri.toString())),
    server.onDidChangeValues(() => {
      for (const { uri } of workspace.textDocuments)
        if (kind.followsTyping && uri.scheme === scheme) changes.fire(uri);
    }),
  );
}

/** The command palette gives no block. */
async function choosePreview(
  server: LanguageServer,
  { noun, scheme, extension }: PreviewKind,
  given: ReleaseBlock | undefined,
): Promise<Uri | undefined> {
  const block = given ?? (await blockAtCursor(server));
  if (!block)
    return void window.showInformationMessage(`Put the cursor in a helm_release to see its ${noun}.`);
  const instances = (await server.request<ReleaseInstance[]>(RELEASE_INSTANCES_REQUEST, block)) ?? [];
  // Without any instance, the preview says why.
  const target: PreviewTarget | undefined = instances.length > 1 ? await pick(instances, noun) : block;
  if (!target) return undefined;
  const title = (target.address ?? `helm_release.${target.name}`).replace(/[\\/]/g, "-");
  return Uri.from({ scheme, path: title + extension, query: JSON.stringify(target) });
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

async function pick(
  instances: readonly ReleaseInstance[],
  noun: string,
): Promise<ReleaseInstance | undefined> {
  const items = instances.map((instance) => ({
    label: instance.address,
    description: instance.root && `from ${instance.root}`,
    instance,
  }));
  const picked = await window.showQuickPick(items, {
    placeHolder: `Show the ${noun} of which instance?`,
    matchOnDescription: true,
  });
  return picked?.instance;
}

function toDocumentLink({ line, start, end, uri, position }: PreviewLink): DocumentLink {
  const target = Uri.parse(uri).with({ fragment: `L${position.line + 1},${position.character + 1}` });
  return new DocumentLink(new Range(line, start, line, end), target);
}
