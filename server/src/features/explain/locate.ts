import path from "node:path";
import { discoverModules } from "../../engine/discovery.js";
import type { Engine } from "../../engine/engine.js";
import type { Release } from "../../helm/release.js";
import { withForwardSlashes } from "../../host/paths.js";
import { isTerraformFile } from "../../terraform/modules/file-names.js";
import { instancesUnder } from "../../terraform/modules/tree.js";
import type { Span } from "../../text/source.js";
import type { LoggedPlace } from "./log/diagnostic.js";
import type { Failure } from "./recognise.js";

/** The folders of the modules that the output may be about. */
export interface Surroundings {
  /** The module that the user is in, and the local modules that it calls. */
  readonly near: readonly string[];
  readonly far: readonly string[];
}

const MAX_FOLDERS_SEARCHED = 2000;

export function surroundingsOf(
  engine: Engine,
  start: string | undefined,
  folders: readonly string[],
): Surroundings {
  const isModule = start !== undefined && engine.sources.fileNames(start).some(isTerraformFile);
  const instances = isModule ? instancesUnder(engine.rootInstance(start)) : [];
  const near = new Set(instances.map(({ module }) => module.directory));
  const found = folders.flatMap(
    (folder) => discoverModules(engine.host.files, folder, MAX_FOLDERS_SEARCHED).modules,
  );
  return { near: [...near], far: [...new Set(found)].filter((directory) => !near.has(directory)) };
}

/** The release that fits the error best. None where two blocks fit equally well. */
export function locateRelease(
  engine: Engine,
  { near, far }: Surroundings,
  failure: Failure,
): Release | undefined {
  const label = labelOf(failure.address);
  const declares = (directory: string) => {
    const module = engine.workspace.module(directory);
    const blocks = [
      ...module.declarations("resource", "helm_release"),
      ...module.declarations("data", "helm_template"),
    ];
    return blocks.some(({ block }) => label === undefined || block.labels[1]?.text === label);
  };
  const ranked = [...near, ...far]
    .filter(declares)
    .flatMap((directory) => engine.helmModules(directory))
    .flatMap(({ releases, templates }) => [...releases, ...templates])
    .map((release) => ({ release, fit: fitOf(release, failure, near) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit);
  const [best] = ranked;
  const isRival = ({ release, fit }: (typeof ranked)[number]) =>
    fit === best?.fit && release.resource.declaration !== best.release.resource.declaration;
  return ranked.some(isRival) ? undefined : best?.release;
}

/** The logged line, if just one of the nearest modules has that file. */
export function locateLine(
  engine: Engine,
  { near, far }: Surroundings,
  place: LoggedPlace,
): Span | undefined {
  const name = path.posix.basename(place.file.replaceAll("\\", "/"));
  const filesIn = (directories: readonly string[]) =>
    directories
      .filter((directory) => engine.sources.fileNames(directory).includes(name))
      .map((directory) => path.join(directory, name))
      .filter((file) => isLoggedAs(file, place));
  const exact = near[0] && path.resolve(near[0], place.file);
  const candidates = filesIn(near.length > 0 ? near : far);
  const file = candidates.length === 1 ? candidates[0] : candidates.find((each) => each === exact);
  const read = file === undefined ? undefined : engine.sources.read(file);
  if (read?.status !== "read" || place.line < 1 || place.line > read.source.lineStarts.length)
    return undefined;
  return read.source.span(read.source.lineRange(place.line - 1));
}

/** Zero where nothing ties the release to the error. Many modules have a `helm_release.this`, so a label is too little. */
function fitOf(release: Release, { address, diagnostic, names }: Failure, near: readonly string[]): number {
  const { file, block } = release.resource.declaration;
  const { place } = diagnostic;
  const isInFile = place !== undefined && isLoggedAs(file.path, place);
  const line = (place?.line ?? 0) - 1;
  const isAtLine =
    isInFile && file.positionAt(block.start).line <= line && line <= file.positionAt(block.end).line;
  const hasAddress = address !== undefined && withoutKeys(address) === withoutKeys(release.address);
  const hasLabel =
    address !== undefined &&
    withoutKeys(`.${address}`).endsWith(`.${release.resource.type}.${release.resource.name}`);
  const hasName = release.name !== undefined && release.name === names["release"];
  const isTied = address
    ? hasAddress || (hasLabel && isInFile)
    : place
      ? isAtLine && !diagnostic.code.match(/^(?:provider|output|locals|module)\b/)
      : hasName;
  if (!isTied) return 0;
  const isNear = near.includes(release.resource.instance.module.directory);
  const evidence = [isInFile, hasAddress, isNear, isAtLine, address === release.address, hasName];
  return evidence.reduce((fit, holds) => 2 * fit + Number(holds), 0);
}

function isLoggedAs(file: string, place: LoggedPlace): boolean {
  const tail = place.file.replaceAll("\\", "/").replace(/^(?:\.{0,2}\/)+/, "");
  return withForwardSlashes(file).endsWith(`/${tail}`);
}

function labelOf(address: string | undefined): string | undefined {
  return address && withoutKeys(address).split(".").at(-1);
}

function withoutKeys(address: string): string {
  return address.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, "");
}
