import path from "node:path";
import { parseDocument } from "yaml";
import { CONFIG_FILE_NAME } from "../engine/config.js";
import type { Engine } from "../engine/engine.js";
import { findEnvironments } from "../engine/environments.js";
import { isInside, repositoryRoot } from "../host/paths.js";

const FOLDERS = ["env", "envs", "environments", "vars", "tfvars", "config"];

/** The ways in which people keep one set of variables per environment. */
const USUAL_LAYOUTS = [
  ...FOLDERS.flatMap((folder) => [
    `${folder}/*/terraform.tfvars`,
    `${folder}/*.tfvars`,
    `${folder}/*/*.tfvars`,
  ]),
  "*.tfvars",
];

export interface Layout {
  readonly pattern: string;
  readonly names: readonly string[];
}

/** A layout with several environments in a module whose config names none. */
export function suggestedLayout(engine: Engine, directory: string): Layout | undefined {
  if (engine.configFor(directory).environments.length > 0 || engine.helmModules(directory).length === 0)
    return undefined;
  return USUAL_LAYOUTS.map((pattern) => ({
    pattern,
    names: [...findEnvironments(engine.sources, directory, [pattern]).keys()],
  })).find(({ names }) => names.length > 1);
}

/** Writes a layout into the module's config, or into a new one at the top of its project. Gives that file's path. */
export async function writeLayout(engine: Engine, directory: string, { pattern }: Layout): Promise<string> {
  const { files } = engine.host;
  const top = engine.options.roots?.find((root) => isInside(directory, files.realPath(root)));
  const file =
    engine.configFileFor(directory) ??
    path.join(top ?? repositoryRoot(files, directory) ?? directory, CONFIG_FILE_NAME);
  const read = engine.sources.read(file);
  const source = read.status === "read" ? read.source : undefined;
  const config = parseDocument(source?.text ?? "");
  config.set("environments", config.createNode([pattern]));
  const text = config.toString({ lineWidth: 0 }).replaceAll("\n", source?.lineEndAt(0) ?? "\n");
  await files.write(file, (source?.hasByteOrderMark ? "\uFEFF" : "") + text);
  engine.changedOnDisk(file);
  return file;
}
