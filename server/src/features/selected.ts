import type { Selection } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import type { Span } from "../text/source.js";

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
