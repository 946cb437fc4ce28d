import path from "node:path";
import { parse } from "jsonc-parser";
import type { Engine } from "../../engine/engine.js";
import { convertBlocks } from "../../helm/syntax/blocks.js";
import { findListReferences } from "../../helm/syntax/references.js";
import { type Declaration, declaredName } from "../../terraform/modules/declaration.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { localModulePath } from "../../terraform/modules/module-source.js";
import { providerRequirements } from "../../terraform/provider-version.js";

export interface RemoteModule {
  readonly call: Declaration;
  readonly status: "unread" | "needs-provider-2" | "fits";
}

/** The modules from registries and URLs that an instance calls, judged by the copies that `init` left. */
export function remoteModulesOf(engine: Engine, instance: ModuleInstance): RemoteModule[] {
  const { module } = instance;
  const calls = module
    .declarations("module")
    .filter((call) => !localModulePath(module.directory, call.attribute("source")?.attribute.value));
  const installed = calls.length > 0 ? installedModules(engine, instance.root.module.directory) : [];
  return calls.map((call) => {
    const key = [...callNames(instance), declaredName(call)].join(".");
    const copies = installed
      .filter((entry) => entry.key === key || entry.key.startsWith(`${key}.`))
      .map(({ directory }) => engine.workspace.rootInstance(directory, []));
    if (copies.some(needsProvider2)) return { call, status: "needs-provider-2" };
    const isRead = copies.length > 0 && copies.every((copy) => copy.module.files.length > 0);
    return { call, status: isRead ? "fits" : "unread" };
  });
}

function needsProvider2(instance: ModuleInstance): boolean {
  const hasBlocks = instance.module.files.some(({ source: file, body }) =>
    body.blocks.some((block) => convertBlocks({ file, block }).edits.length > 0),
  );
  const { constraints } = providerRequirements(instance, "hashicorp/helm");
  return hasBlocks || constraints.some((each) => !each.admits(3)) || findListReferences(instance).length > 0;
}

function callNames({ caller }: ModuleInstance): string[] {
  return caller ? [...callNames(caller.instance), declaredName(caller.declaration)] : [];
}

function installedModules({ sources }: Engine, root: string): { key: string; directory: string }[] {
  const manifest = sources.read(path.join(root, ".terraform", "modules", "modules.json"));
  const entries = manifest.status === "read" ? field(parse(manifest.source.text), "Modules") : undefined;
  return (Array.isArray(entries) ? entries : []).flatMap((entry: unknown) => {
    const [key, directory] = [field(entry, "Key"), field(entry, "Dir")];
    return typeof key === "string" && typeof directory === "string"
      ? { key, directory: path.resolve(root, directory) }
      : [];
  });
}

function field(object: unknown, name: string): unknown {
  return Reflect.get(Object(object), name);
}
