import path from "node:path";
import { asFields, asList, tryParseJson } from "../../text/json.js";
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

/** Empty for broken JSON: an interrupted init leaves the modules as good as not installed. */
function parseManifest(text: string, rootDirectory: string): Map<string, string> {
  return new Map(
    asList(asFields(tryParseJson(text))["Modules"]).flatMap((entry) => {
      const { Key: key, Dir: folder } = asFields(entry);
      if (typeof key !== "string" || typeof folder !== "string" || key === "") return [];
      return [[key, path.resolve(rootDirectory, folder.replaceAll("\\", "/"))] as const];
    }),
  );
}
