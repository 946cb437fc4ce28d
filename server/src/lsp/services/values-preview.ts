import type { ClientCapabilities, CodeLens, CodeLensParams, Connection } from "vscode-languageserver";
import type { Engine } from "../../engine/engine.js";
import { UserError } from "../../engine/user-error.js";
import { render } from "../../features/render/render.js";
import { escapeInvisible } from "../../features/invisible.js";
import { valuesYaml } from "../../features/values/yaml.js";
import type { Release } from "../../helm/release.js";
import { remoteHelmCalls } from "../../helm/unread-calls.js";
import { maskSecrets } from "../../helm/values/mask.js";
import { printYaml } from "../../helm/values/print.js";
import { relativePath } from "../../host/paths.js";
import { type Declaration, declaredName } from "../../terraform/modules/declaration.js";
import { installedCallOf } from "../../terraform/modules/installed.js";
import type { Span } from "../../text/source.js";
import type { CodeLink } from "../protocol/common.js";
import {
  type PreviewTarget,
  RELEASE_INSTANCES_REQUEST,
  type ReleaseBlock,
  type ReleaseInstance,
  RENDER_COMMAND,
  RENDER_REQUEST,
  SHOW_VALUES_COMMAND,
  VALUES_CHANGED_NOTIFICATION,
  VALUES_PREVIEW_CAPABILITY,
  VALUES_PREVIEW_REQUEST,
  type ValuesPreview,
} from "../protocol/values.js";
import { ownModule } from "../related-modules.js";
import type { Session } from "../session.js";
import { pathOfUri, uriOfPath } from "../uris.js";

/** A lens runs a command of the client's, so only a client that has it gets lenses. */
export function showsValues(capabilities: ClientCapabilities | undefined): boolean {
  return Reflect.get(Object(capabilities?.experimental), VALUES_PREVIEW_CAPABILITY) === true;
}

export function serveValuesPreview(connection: Connection, session: Session): void {
  const { failures } = session;
  let isAwaited = false;
  connection.onCodeLens(
    (params) => failures.answer("Listing code lenses", () => codeLenses(session, params)) ?? [],
  );
  connection.onRequest(
    RELEASE_INSTANCES_REQUEST,
    (block: ReleaseBlock) =>
      failures.answer("Listing instances", () => instancesOf(session.engine, block)) ?? [],
  );
  connection.onRequest(VALUES_PREVIEW_REQUEST, (instance: PreviewTarget) => {
    isAwaited = true;
    return (
      failures.answer("Previewing values", () => previewOrCause(session, instance)) ??
      notice("tfhelm failed here: see its log.")
    );
  });
  connection.onRequest(RENDER_REQUEST, (instance: PreviewTarget) =>
    manifests(session, instance).catch((error: unknown) => {
      if (error instanceof UserError) return notice(error.message);
      failures.logBug("Rendering", error);
      return notice("tfhelm failed here: see its log.");
    }),
  );
  session.checker.onRefresh(() => {
    if (!isAwaited) return;
    isAwaited = false;
    connection
      .sendNotification(VALUES_CHANGED_NOTIFICATION)
      .catch((error: unknown) => failures.logBug("Sending", error));
  });
}

/** From syntax alone where possible, since editors ask after every key. */
function codeLenses({ engine, documents }: Session, { textDocument }: CodeLensParams): CodeLens[] {
  const document = documents.focus(textDocument.uri);
  const directory = document && ownModule(engine, document);
  if (!document || directory === undefined) return [];
  const folder = uriOfPath(directory, engine.host.platform);
  const module = engine.workspace.module(directory);
  const hasInstalled =
    remoteHelmCalls(module).length > 0 || engine.instances.installedHelmKeys(directory).length > 0;
  const calls = hasInstalled
    ? engine.helmModules(directory).flatMap(({ releases }) => releases.map(usersBlockOf))
    : [];
  return [...new Set([...module.declarations("resource", "helm_release"), ...calls])]
    .filter(({ file }) => file.path === document.realPath)
    .flatMap((declaration) => {
      const block: ReleaseBlock = { folder, name: blockName(declaration) };
      const range = document.view.rangeOf(declaration.block.type);
      return [
        { range, command: { title: "Show values", command: SHOW_VALUES_COMMAND, arguments: [block] } },
        { range, command: { title: "Render manifests", command: RENDER_COMMAND, arguments: [block] } },
      ];
    });
}

function previewOrCause(session: Session, instance: PreviewTarget): ValuesPreview {
  try {
    return preview(session, instance);
  } catch (error) {
    if (error instanceof UserError) return notice(`No values until this is mended. ${error.message}`);
    throw error;
  }
}

function preview(session: Session, wanted: PreviewTarget): ValuesPreview {
  const release = releaseOf(session, wanted);
  if (!release) return notice(`The module has no helm_release.${wanted.name}.`);
  if (wanted.isBare) return { text: printYaml(maskSecrets(release.values)), links: [] };
  const { directory } = usersBlockOf(release).module;
  const { text, links } = valuesYaml(release, { displayPath: (file) => relativePath(directory, file) });
  return { text, links: links.map(({ target, ...place }) => ({ ...place, ...linkTo(session, target) })) };
}

async function manifests(session: Session, wanted: PreviewTarget): Promise<ValuesPreview> {
  const release = releaseOf(session, wanted);
  if (!release) return notice(`The module has no helm_release.${wanted.name}.`);
  const result = await render(session.engine, release);
  if (result.status === "rendered") return { text: result.yaml, links: [] };
  const { file, start } = result.at;
  const name = relativePath(usersBlockOf(release).module.directory, file.path);
  const place = `${escapeInvisible(name)}:${file.positionAt(start).line + 1}`;
  const text = [place, ...result.message.split("\n")].map((line) => notice(line).text).join("");
  return { text, links: [{ line: 0, start: 2, end: 2 + place.length, ...linkTo(session, result.at) }] };
}

function linkTo({ documents }: Session, target: Span): Pick<CodeLink, "uri" | "position"> {
  const [view] = documents.viewsOf(target.file);
  return { uri: view.uri, position: view.rangeOf(target).start };
}

function releaseOf({ engine }: Session, wanted: PreviewTarget): Release | undefined {
  const releases = releasesOf(engine, wanted, wanted.environment ?? engine.options.environment);
  const ofRoot = releases.filter((release) => instanceOf(engine, wanted, release).root === wanted.root);
  // An edit to `count` or `for_each` changes the addresses.
  return ofRoot.find(({ address }) => address === wanted.address) ?? ofRoot[0] ?? releases[0];
}

function releasesOf(
  engine: Engine,
  { folder, name }: ReleaseBlock,
  environment: string | undefined,
): Release[] {
  const directory = pathOfUri(folder, engine.host.platform);
  const modules = directory === undefined ? [] : engine.helmModules(directory, environment);
  return modules.flatMap(({ releases }) =>
    releases.filter((release) => blockName(usersBlockOf(release)) === name),
  );
}

function instancesOf(engine: Engine, block: ReleaseBlock): ReleaseInstance[] {
  const directory = pathOfUri(block.folder, engine.host.platform);
  const names = directory === undefined ? [] : engine.instances.environmentNames(directory);
  const releases = new Set(
    [undefined, ...names].flatMap((environment) => releasesOf(engine, block, environment)),
  );
  return [...releases].map((release) => instanceOf(engine, block, release));
}

function instanceOf(engine: Engine, { folder, name }: ReleaseBlock, release: Release): ReleaseInstance {
  const { instance } = release.resource;
  const root = relativePath(usersBlockOf(release).module.directory, instance.root.module.directory);
  return {
    folder,
    name,
    address: release.address,
    root,
    environment: engine.instances.environmentOf(instance),
  };
}

/** The release's own block, or the call that brings it in from an installed module. */
function usersBlockOf({ resource }: Release): Declaration {
  return installedCallOf(resource.instance) ?? resource.declaration;
}

function blockName(declaration: Declaration): string {
  return (declaration.block.type.text === "module" ? "module." : "") + declaredName(declaration);
}

function notice(message: string): ValuesPreview {
  return { text: `# ${escapeInvisible(message)}\n`, links: [] };
}
