import { helmModulesIfAble, type Selection } from "../engine/check-paths.js";
import type { Engine } from "../engine/engine.js";
import { unreadHelmCalls } from "../helm/unread-calls.js";
import { declaredName } from "../terraform/modules/declaration.js";

export interface UnreadModule {
  readonly name: string;
  readonly file: string;
  readonly line: number;
}

/** The calls that seem to install charts, and whose modules `terraform init` has not installed. */
export function unreadModules(engine: Engine, { modules }: Selection): UnreadModule[] {
  const calls = modules
    .flatMap((directory) => helmModulesIfAble(engine, directory))
    .flatMap(({ instance }) => unreadHelmCalls(instance));
  return [...new Map(calls.map((call) => [call.block, call])).values()].map((call) => ({
    name: `module.${declaredName(call)}`,
    file: call.file.path,
    line: call.file.positionAt(call.block.start).line + 1,
  }));
}
