import path from "node:path";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import type { Sources } from "../../terraform/sources.js";
import type { Text } from "../../terraform/values/text.js";
import { nearest } from "../../text/nearest.js";
import { textOf } from "../../text/source.js";

/** Whether the path means the same file wherever Terraform runs, or the code shows where it runs. */
export function isLocated(name: Text, instance: ModuleInstance): boolean {
  const start = name.runs.find(({ text }) => text);
  // An absolute path belongs to the machine that runs Terraform.
  if (start?.quoting && (path.posix.isAbsolute(name.chars) || path.win32.isAbsolute(name.chars)))
    return false;
  return instance.isDeployable || (!!start?.span && textOf(start.span) === "path.module");
}

/** The path with each name that does not exist replaced by a similar one, if that leads to a file. */
export function respell(name: string, directory: string, sources: Sources): string | undefined {
  const steps: string[] = [];
  for (const step of name.split("/")) {
    const parent = path.resolve(directory, steps.map((each) => `${each}/`).join(""));
    const exists = sources.stat(path.join(parent, step));
    const names = exists
      ? []
      : sources
          .list(parent)
          .map((entry) => entry.name)
          .filter((it) => !it.endsWith(".tf"));
    const found = exists ? step : (names.find((it) => stemOf(it) === stemOf(step)) ?? nearest(step, names));
    if (found === undefined) return undefined;
    steps.push(found);
  }
  const respelled = steps.join("/");
  return sources.stat(path.resolve(directory, respelled))?.kind === "file" ? respelled : undefined;
}

function stemOf(name: string): string {
  return name.toLowerCase().replace(/(\.(ya?ml|tftpl|tpl|tmpl))+$/, "");
}

/** A file of that name in the folder or one just below it, relative to the folder. */
export function findByName(name: string, directory: string, sources: Sources): string | undefined {
  const folders = sources.list(directory).filter((it) => it.kind === "directory" && !it.name.startsWith("."));
  const found = [name, ...folders.map((folder) => `${folder.name}/${name}`)].filter(
    (candidate) => sources.stat(path.join(directory, candidate))?.kind === "file",
  );
  return found.length === 1 ? found[0] : undefined;
}
