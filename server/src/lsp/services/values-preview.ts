import type { ClientCapabilities, Connection } from "vscode-languageserver";
import type { Engine } from "../../engine/engine.js";
import { render } from "../../features/render/render.js";
import { escapeInvisible } from "../../features/invisible.js";
import { fileAndLine, type ShowPath } from "../../features/places.js";
import { valuesYaml } from "../../features/values/yaml.js";
import type { Release } from "../../helm/release.js";
import { maskSecrets } from "../../helm/values/mask.js";
import { printYaml } from "../../helm/values/print.js";
import { relativePath } from "../../host/paths.js";
import {
  type PreviewTarget,
  RELEASE_INSTANCES_REQUEST,
  type ReleaseBlock,
  type ReleaseInstance,
  RENDER_REQUEST,
  VALUES_CHANGED_NOTIFICATION,
  VALUES_PREVIEW_CAPABILITY,
  VALUES_PREVIEW_REQUEST,
  type ValuesPreview,
} from "../protocol/values.js";
import type { Session } from "../session.js";
import { pathOfUri } from "../uris.js";
import { clientHas } from "./capabilities.js";
import { codeLenses } from "./code-lenses.js";
import { codePlaceOf } from "./places.js";
import { refusalOf } from "./refusal.js";
import { blockName, usersBlockOf } from "./release-blocks.js";

/** A lens runs a command of the client's, so only a client that has it gets lenses. */
export function showsValues(capabilities: ClientCapabilities | undefined): boolean {
  return clientHas(capabilities, VALUES_PREVIEW_CAPABILITY);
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
    try {
      return preview(session, instance);
    } catch (error) {
      return notice(`No values until this is mended. ${refusalOf(session, "Previewing values", error)}`);
    }
  });
  connection.onRequest(RENDER_REQUEST, (instance: PreviewTarget) =>
    manifests(session, instance).catch((error: unknown) => notice(refusalOf(session, "Rendering", error))),
  );
  session.checker.onRefresh(() => {
    if (!isAwaited) return;
    isAwaited = false;
    connection
      .sendNotification(VALUES_CHANGED_NOTIFICATION)
      .catch((error: unknown) => failures.logBug("Sending", error));
  });
}

function preview(session: Session, wanted: PreviewTarget): ValuesPreview {
  const release = releaseOf(session, wanted);
  if (!release) return noSuchRelease(wanted);
  if (wanted.isBare) return { text: printYaml(maskSecrets(release.values)), links: [] };
  const { text, links } = valuesYaml(release, { displayPath: fromModuleOf(release) });
  return {
    text,
    links: links.map(({ target, ...place }) => ({ ...place, ...codePlaceOf(session, target) })),
  };
}

async function manifests(session: Session, wanted: PreviewTarget): Promise<ValuesPreview> {
  const release = releaseOf(session, wanted);
  if (!release) return noSuchRelease(wanted);
  const result = await render(session.engine, release);
  if (result.status === "rendered") return { text: result.yaml, links: [] };
  const place = escapeInvisible(fileAndLine(result.at, fromModuleOf(release)));
  const text = [place, ...result.message.split("\n")].map((line) => notice(line).text).join("");
  return { text, links: [{ line: 0, start: 2, end: 2 + place.length, ...codePlaceOf(session, result.at) }] };
}

function fromModuleOf(release: Release): ShowPath {
  return (file) => relativePath(usersBlockOf(release).module.directory, file);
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
  const root = fromModuleOf(release)(instance.root.module.directory);
  return {
    folder,
    name,
    address: release.address,
    root,
    environment: engine.instances.environmentOf(instance),
  };
}

function noSuchRelease({ name }: ReleaseBlock): ValuesPreview {
  return notice(`The module has no ${name.startsWith("module.") ? "release in " : "helm_release."}${name}.`);
}

function notice(message: string): ValuesPreview {
  return { text: `# ${escapeInvisible(message)}\n`, links: [] };
}
