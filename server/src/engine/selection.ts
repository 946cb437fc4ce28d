import path from "node:path";
import { ancestors } from "../host/paths.js";
import { notChecked, unreadableFile } from "../rules/terraform/unreadable-file.js";
import { isTerraformFile } from "../terraform/modules/file-names.js";
import { isInstalledPath } from "../terraform/modules/installed.js";
import { instancesUnder } from "../terraform/modules/tree.js";
import type { Span } from "../text/source.js";
import { discoverModules } from "./discovery.js";
import type { Engine } from "./engine.js";
import { type Finding, toFinding } from "./finding.js";
import { noSuchEnvironment } from "./instances.js";
import { UserError } from "./user-error.js";

/** The modules that some paths name, and which of their findings were asked for. */
export interface Selection {
  readonly modules: readonly string[];
  /** The real paths of the folders that were named. */
  readonly folders: readonly string[];
  readonly unreadableFolders: readonly Finding[];
  /** Called before each module is checked. */
  readonly onProgress?: (done: number, module: string) => void;
  includes(finding: Pick<Finding, "at" | "context">, module: string): boolean;
}

/** A folder selects each module below it. A file selects what is in it or what its releases take in, in the modules that can read it. */
export function select(engine: Engine, paths: readonly string[]): Selection {
  const { files } = engine.host;
  const wholeModules = new Set<string>();
  const folders: string[] = [];
  const ignoredFiles = new Set<string>();
  const namedFiles = new Map<string, string>();
  const unreadableFolders: Finding[] = [];
  for (const given of paths) {
    const kind = files.stat(given)?.kind;
    if (!kind) throw new UserError(`There is no file or folder ${given}.`);
    if (kind !== "directory") {
      namedFiles.set(files.realPath(given), files.realPath(path.dirname(given)));
      continue;
    }
    folders.push(files.realPath(given));
    const found = discoverModules(files, given);
    for (const module of found.modules) wholeModules.add(module);
    for (const file of found.ignoredFiles) ignoredFiles.add(file);
    for (const folder of found.unreadable)
      unreadableFolders.push(toFinding(unreadableFile, notChecked(folder)));
  }
  const readers = [...new Set(namedFiles.values())].flatMap((folder) => modulesThatCanRead(engine, folder));
  const modules = [...new Set([...wholeModules, ...readers])].filter(
    (module) => !engine.configFor(module).excludes(module),
  );
  requireEnvironment(engine, modules);
  return {
    modules,
    folders,
    unreadableFolders,
    includes: ({ at, context }, module) =>
      [at, ...context].some(({ file }) => namedFiles.has(file.path)) ||
      (wholeModules.has(module) && !ignoredFiles.has(at.file.path)),
  };
}

/** A mistyped name would otherwise select nothing, and pass. */
function requireEnvironment(
  { options: { environment }, instances }: Engine,
  modules: readonly string[],
): void {
  if (environment === undefined) return;
  const known = [...new Set(modules.flatMap((module) => instances.environmentNames(module)))].sort();
  if (!known.includes(environment)) throw noSuchEnvironment(environment, known);
}

/** The nearest module at or above a folder, and those that it calls. */
function modulesThatCanRead(engine: Engine, folder: string): string[] {
  const nearest = [...ancestors(folder)].find((each) => engine.sources.fileNames(each).some(isTerraformFile));
  if (nearest === undefined) return [];
  const instances = engine.faults.attempt(`Checking ${nearest}`, () =>
    instancesUnder(engine.workspace.rootInstance(nearest, [])),
  );
  const callees = (instances ?? []).map(({ module }) => module.directory);
  return [nearest, ...callees].filter((module) => !isInstalledPath(module));
}

/** Whether the paths that the user named cover a block of a module, and the config does not exclude its file. */
export function isSelected(
  engine: Engine,
  selection: Selection,
  module: string,
  at: Span,
  context: readonly Span[] = [],
): boolean {
  return selection.includes({ at, context }, module) && !engine.configFor(module).excludes(at.file.path);
}
