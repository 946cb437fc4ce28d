import path from "node:path";
import type { SourceFile } from "../../text/source.js";
import type { SourceReader } from "../evaluate/scope.js";
import type { Declaration } from "./declaration.js";
import type { ModuleInstance } from "./instance.js";

const manifests = new WeakMap<SourceFile, ReadonlyMap<string, string>>();

/** The folder of each module call that `terraform init` has seen, by its names joined with dots. */
export function installedModules(sources: SourceReader, rootDirectory: string): ReadonlyMap<string, string> {
  const read = sources.read(path.join(rootDirectory, ".terraform", "modules", "modules.json"));
  if (read.status !== "read") return new Map();
  const folders = manifests.get(read.source) ?? parseManifest(read.source.text, rootDirectory);
  manifests.set(read.source, folders);
  return folders;
}

/** `terraform init` owns such files, so nothing is reported or changed in them. */
export function isInstalledPath(file: string): boolean {
  return /[\\/]\.terraform[\\/]modules[\\/]/.test(file);
}

/** For an instance of an installed module, the user's own `module` block that leads to it. */
export function installedCallOf({ module, caller }: ModuleInstance): Declaration | undefined {
  if (!caller || !isInstalledPath(module.directory)) return undefined;
  return installedCallOf(caller.instance) ?? caller.declaration;
}

function parseManifest(text: string, rootDirectory: string): Map<string, string> {
  try {
    const modules: unknown = Reflect.get(Object(JSON.parse(text)), "Modules");
    return new Map(
      (Array.isArray(modules) ? modules : []).flatMap((entry: unknown) => {
        const [key, folder]: unknown[] = ["Key", "Dir"].map((field) => Reflect.get(Object(entry), field));
        if (typeof key !== "string" || typeof folder !== "string" || key === "") return [];
        return [[key, path.resolve(rootDirectory, folder.replaceAll("\\", "/"))] as const];
      }),
    );
  } catch {
    // An interrupted init leaves the modules as good as not installed.
    return new Map();
  }
}
