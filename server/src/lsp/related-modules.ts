import path from "node:path";
import type { Engine } from "../engine/engine.js";
import { ancestors } from "../host/paths.js";
import { isTerraformFile } from "../terraform/modules/file-names.js";
import { localModulePath } from "../terraform/modules/module-source.js";
import type { OpenDocument } from "./documents.js";

/** How far above a values or variables file its module is looked for. */
const MAX_FOLDERS_ABOVE = 3;

/** The folder of the module that a Terraform file is part of. */
export function ownModule({ sources }: Engine, document: OpenDocument): string | undefined {
  return isTerraformFile(document.path) ? sources.realPath(path.dirname(document.path)) : undefined;
}

/** The modules that can have findings in a document: its own or the nearest, and those that this one calls. */
export function relatedModules(engine: Engine, document: OpenDocument): string[] {
  const nearest = ownModule(engine, document) ?? nearestModule(engine, document.path);
  const directories = new Set(nearest === undefined ? [] : [nearest]);
  for (const directory of directories) {
    for (const call of engine.workspace.module(directory).declarations("module")) {
      const callee = localModulePath(directory, call.attribute("source")?.attribute.value);
      if (callee && engine.sources.stat(callee)) directories.add(engine.sources.realPath(callee));
    }
  }
  return [...directories];
}

function nearestModule({ sources }: Engine, file: string): string | undefined {
  return [...ancestors(sources.realPath(path.dirname(file)))]
    .slice(0, MAX_FOLDERS_ABOVE + 1)
    .find((directory) => sources.fileNames(directory).some(isTerraformFile));
}
