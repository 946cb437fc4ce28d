import { helmModulesIfAble } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { isSelected, type Selection } from "../engine/selection.js";
import { unreadHelmCalls } from "../helm/unread-calls.js";
import { declaredName } from "../terraform/modules/declaration.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import type { Span } from "../text/source.js";

/** A call that seems to install charts, and whose module `terraform init` has not installed. */
export interface UnreadModule {
  readonly name: string;
  readonly at: Span;
}

const MAX_MODULES_NAMED = 5;

export function unreadModules(engine: Engine, selection: Selection): UnreadModule[] {
  return distinct(
    selection.modules.flatMap((directory) =>
      unreadModulesOf(helmModulesIfAble(engine, directory).map(({ instance }) => instance)).filter(({ at }) =>
        isSelected(engine, selection, directory, at),
      ),
    ),
  );
}

export function unreadModulesOf(instances: readonly ModuleInstance[]): UnreadModule[] {
  const calls = instances.flatMap(unreadHelmCalls);
  return distinct(
    calls.map((call) => ({ name: `module.${declaredName(call)}`, at: call.file.span(call.block) })),
  );
}

/** One sentence, or none. */
export function unreadModulesLines(unread: readonly UnreadModule[]): string[] {
  const names = [...new Set(unread.map(({ name }) => name))];
  if (names.length === 0) return [];
  const more = names.length > MAX_MODULES_NAMED ? ` and ${names.length - MAX_MODULES_NAMED} more` : "";
  return [
    `Not read until "terraform init" installs them: ${names.slice(0, MAX_MODULES_NAMED).join(", ")}${more}.`,
  ];
}

function distinct(unread: readonly UnreadModule[]): UnreadModule[] {
  return [...new Map(unread.map((each) => [`${each.at.file.path}\0${each.at.start}`, each])).values()];
}
