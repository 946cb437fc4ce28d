import path from "node:path";
import { findAttribute } from "../hcl/query.js";
import type { SourceReader } from "../terraform/evaluate/scope.js";
import { declaredName } from "../terraform/modules/declaration.js";
import { automaticVarFileNames, isModuleFileName } from "../terraform/modules/file-names.js";
import type { ModuleInstance } from "../terraform/modules/instance.js";
import { encloses, type Span } from "../text/source.js";

const MAX_FOLDER_DEPTH = 2;

/** The root variable whose default holds some text, if each variables file that a run can choose replaces it. */
export function replacedDefaultAt(
  spans: readonly Span[],
  { root, configuration: { sources } }: ModuleInstance,
): string | undefined {
  const variable = root.module.declarations("variable").find((declaration) => {
    const found = declaration.attribute("default");
    return found && spans.some((span) => encloses(found.file.span(found.attribute), span));
  });
  if (!variable) return undefined;
  const name = declaredName(variable);
  const files = variableFilesUnder(sources, root.module.directory, MAX_FOLDER_DEPTH);
  const assigns = (file: string) => {
    const read = sources.read(file);
    return read.status === "read" && !!findAttribute(sources.parse(read.source).body, name);
  };
  return files.length > 0 && files.every(assigns) ? name : undefined;
}

/** Those that need `-var-file`. A folder with Terraform files of its own keeps its variables to itself. */
function variableFilesUnder(sources: SourceReader, directory: string, depth: number): string[] {
  const entries = sources.list(directory);
  const isRoot = depth === MAX_FOLDER_DEPTH;
  if (!isRoot && entries.some(({ name }) => isModuleFileName(name))) return [];
  return entries.flatMap(({ name, kind }) => {
    const entry = path.join(directory, name);
    if (kind === "directory")
      return depth > 0 && !name.startsWith(".") ? variableFilesUnder(sources, entry, depth - 1) : [];
    return name.endsWith(".tfvars") &&
      !name.includes("backend") &&
      !(isRoot && automaticVarFileNames([name]).length > 0)
      ? entry
      : [];
  });
}
