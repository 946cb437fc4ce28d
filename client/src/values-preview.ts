import { commands, Disposable, EventEmitter, languages, Uri, ViewColumn, window, workspace } from "vscode";
import type { CodeLink } from "../../server/src/lsp/protocol/common.js";
import {
  type PreviewTarget,
  type ReleaseBlock,
  RENDER_COMMAND,
  RENDER_REQUEST,
  SHOW_VALUES_COMMAND,
  VALUES_PREVIEW_REQUEST,
  type ValuesPreview,
} from "../../server/src/lsp/protocol/values.js";
import { toDocumentLink } from "./links.js";
import { blockAtCursor, instancesOf, pickInstance } from "./release-choice.js";
import { type LanguageServer, NOT_RUNNING } from "./server.js";
import { readSettings } from "./settings.js";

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

const VALUES: PreviewKind = {
  noun: "values",
  scheme: "tfhelm-values",
  command: SHOW_VALUES_COMMAND,
  request: VALUES_PREVIEW_REQUEST,
  extension: ".yaml",
  followsTyping: true,
};

const MANIFESTS: PreviewKind = {
  noun: "manifests",
  scheme: "tfhelm-manifests",
  command: RENDER_COMMAND,
  request: RENDER_REQUEST,
  extension: ".manifests.yaml",
  followsTyping: false,
};

const NO_SERVER = `# ${NOT_RUNNING}\n`;

export function registerValuesPreview(server: LanguageServer): Disposable {
  return Disposable.from(
    registerPreview(server, VALUES),
    registerPreview(server, MANIFESTS),
    commands.registerCommand("tfhelm.compareValues", () => compareValues(server)),
  );
}

function registerPreview(server: LanguageServer, kind: PreviewKind): Disposable {
  const { scheme } = kind;
  const changes = new EventEmitter<Uri>();
  const links = new Map<string, readonly CodeLink[]>();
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
  kind: PreviewKind,
  given: ReleaseBlock | undefined,
): Promise<Uri | undefined> {
  const block = given ?? (await blockAtCursor(server));
  if (!block)
    return void window.showInformationMessage(`Put the cursor in a helm_release to see its ${kind.noun}.`);
  const chosen = readSettings().environment;
  const instances = (await instancesOf(server, block)).filter(
    ({ environment }) => !chosen || (environment ?? chosen) === chosen,
  );
  // Without any instance, the preview says why. A block alone follows the environment picker.
  const target =
    instances.length > 1 ? await pickInstance(instances, `Show the ${kind.noun} of which instance?`) : block;
  return target && uriOf(kind, target);
}

async function compareValues(server: LanguageServer): Promise<void> {
  const block = await blockAtCursor(server);
  const instances = block ? await instancesOf(server, block) : [];
  if (instances.length < 2) {
    return void window.showInformationMessage(
      "Put the cursor in a helm_release that has several environments or instances.",
    );
  }
  const left = await pickInstance(instances, "Compare the values of…");
  const right =
    left &&
    (await pickInstance(
      instances.filter((instance) => instance !== left),
      "…with those of",
    ));
  if (!left || !right) return;
  const [before, after] = [left, right].map((instance) => uriOf(VALUES, { ...instance, isBare: true }));
  const title = [left, right].map(({ environment, address }) =>
    left.environment === right.environment ? address : environment,
  );
  await commands.executeCommand("vscode.diff", before, after, `Values: ${title.join(" ↔ ")}`);
}

function uriOf({ scheme, extension }: PreviewKind, target: PreviewTarget): Uri {
  const name =
    target.address ?? (target.name.startsWith("module.") ? target.name : `helm_release.${target.name}`);
  const title = [name, target.environment].filter(Boolean).join(" in ").replace(/[\\/]/g, "-");
  return Uri.from({ scheme, path: title + extension, query: JSON.stringify(target) });
}
