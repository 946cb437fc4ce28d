import path from "node:path";
import { select, type Selection } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { ancestors } from "../host/paths.js";
import { isTerraformFile } from "../terraform/modules/file-names.js";
import { isInstalledPath } from "../terraform/modules/installed.js";
import { instancesUnder } from "../terraform/modules/tree.js";
import type { Span } from "../text/source.js";

/** As `select`, but a file brings the modules that can read it, which need not be in its own folder. */
export function selectWithReaders(engine: Engine, paths: readonly string[]): Selection {
  const selection = select(engine, paths);
  const { sources } = engine;
  const folders = paths
    .filter((given) => sources.stat(given)?.kind !== "directory")
    .map((file) => sources.realPath(path.dirname(file)));
  const readers = [...new Set(folders)]
    .flatMap((folder) => modulesThatCanRead(engine, folder))
    .filter((module) => !isInstalledPath(module) && !engine.configFor(module).excludes(module));
  const others = selection.modules.filter((module) => !folders.includes(module));
  return { ...selection, modules: [...new Set([...others, ...readers])] };
}

/** The nearest module at or above a folder, and those that it calls. */
function modulesThatCanRead(engine: Engine, folder: string): string[] {
  const nearest = [...ancestors(folder)].find((each) => engine.sources.fileNames(each).some(isTerraformFile));
  if (nearest === undefined) return [];
  const instances = engine.faults.attempt(`Checking ${nearest}`, () =>
    instancesUnder(engine.workspace.rootInstance(nearest, [])),
  );
  return [nearest, ...(instances ?? []).map(({ module }) => module.directory)];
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
