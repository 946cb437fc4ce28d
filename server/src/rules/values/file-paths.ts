import path from "node:path";
import { parseGitIgnore } from "../../host/git-ignore.js";
import { ancestors, relativePath } from "../../host/paths.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { instancesAround } from "../../terraform/modules/tree.js";
import type { Sources } from "../../terraform/sources.js";
import { knownString } from "../../terraform/values/inspect.js";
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

const FILE_MAKERS = /^(local_file|local_sensitive_file|null_resource|terraform_data|archive_file|external)$/;

/** Whether a resource or a command in the configuration may write the file. */
export function isGenerated(file: string, instance: ModuleInstance): boolean {
  const name = path.basename(file);
  for (const each of instancesAround(instance)) {
    const { module } = each;
    for (const declaration of [...module.declarations("resource"), ...module.declarations("data")]) {
      const { block } = declaration;
      const type = block.labels[0]?.text ?? "";
      const isMaker = FILE_MAKERS.test(type) && !(block.type.text === "data" && type.startsWith("local_"));
      if (!isMaker && declaration.blocks("provisioner").length === 0) continue;
      const writers = isMaker ? [{ file: declaration.file, block }] : declaration.blocks("provisioner");
      if (writers.some((writer) => textOf(writer.file.span(writer.block)).includes(name))) return true;
      const written = each.resourcesOf(declaration).map((it) => knownString(it.argument("filename")?.value));
      if (written.some((filename) => filename && path.basename(filename) === name)) return true;
    }
  }
  return false;
}

/** Git does not bring such a file, so each checkout is meant to get its own. */
export function isGitIgnored(file: string, sources: Sources): boolean {
  for (const directory of ancestors(path.dirname(file))) {
    const read = sources.read(path.join(directory, ".gitignore"));
    if (read.status === "read") {
      const relative = relativePath(directory, file);
      const { ignored, unignored } = parseGitIgnore(read.source.text).test(relative);
      if (ignored || unignored) return ignored;
    }
    if (sources.stat(path.join(directory, ".git"))) break;
  }
  return false;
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
