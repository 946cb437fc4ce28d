import type { Engine } from "../../engine/engine.js";
import { HELM_PROVIDER } from "../../helm/provider-versions.js";
import { convertBlocks } from "../../helm/syntax/blocks.js";
import { findListReferences } from "../../helm/syntax/references.js";
import { type Declaration, declaredName } from "../../terraform/modules/declaration.js";
import { installedModules } from "../../terraform/modules/installed.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { providerRequirements } from "../../terraform/provider-version.js";
import { ownCallee } from "./groups.js";

export interface RemoteModule {
  readonly call: Declaration;
  readonly status: "unread" | "needs-provider-2" | "fits";
}

/** The modules from registries and URLs that an instance calls, judged by the copies that `init` left. */
export function remoteModulesOf(engine: Engine, instance: ModuleInstance): RemoteModule[] {
  const { module } = instance;
  const calls = module.declarations("module").filter((call) => !ownCallee(call));
  const installed = [...installedModules(engine.sources, instance.root.module.directory)];
  return calls.map((call) => {
    const key = [...instance.callNames, declaredName(call)].join(".");
    const copies = installed
      .filter(([other]) => other === key || other.startsWith(`${key}.`))
      .map(([, directory]) => engine.workspace.rootInstance(directory, []));
    if (copies.some(needsProvider2)) return { call, status: "needs-provider-2" };
    const isRead = copies.length > 0 && copies.every((copy) => copy.module.files.length > 0);
    return { call, status: isRead ? "fits" : "unread" };
  });
}

function needsProvider2(instance: ModuleInstance): boolean {
  const hasBlocks = instance.module.files.some(({ source: file, body }) =>
    body.blocks.some((block) => convertBlocks({ file, block }).edits.length > 0),
  );
  const { constraints } = providerRequirements(instance, HELM_PROVIDER);
  return hasBlocks || constraints.some((each) => !each.admits(3)) || findListReferences(instance).length > 0;
}
