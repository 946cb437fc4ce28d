import path from "node:path";
import { parseGitIgnore } from "../../host/git-ignore.js";
import { ancestors, isInside, relativePath, repositoryRoot } from "../../host/paths.js";
import type { ModuleInstance } from "../../terraform/modules/instance.js";
import { instancesAround } from "../../terraform/modules/tree.js";
import { foldersUpFrom, isRepositoryTop, textsIn } from "../../terraform/repository.js";
import type { Sources } from "../../terraform/sources.js";
import { mayBeRunByTerragrunt } from "../../terraform/terragrunt.js";
import { knownString } from "../../terraform/values/inspect.js";
import { textOf } from "../../text/source.js";

/** Whether a file or folder is absent on purpose, and will be there when Terraform runs. */
export function isSuppliedLater(file: string, instance: ModuleInstance, sources: Sources): boolean {
  return (
    isGitIgnored(file, sources) ||
    isInSubmodule(file, sources) ||
    ORIGINALS.some((original) => sources.stat(original(path.parse(file)))) ||
    isGenerated(file, instance)
  );
}

/** Completes "… unless", for a file that something outside the configuration may bring. */
export function possibleSupplier(
  file: string,
  { root }: ModuleInstance,
  sources: Sources,
): string | undefined {
  const { directory } = root.module;
  const top = repositoryRoot(sources, directory);
  if (top !== undefined && !isInside(file, top)) return "another checkout brings it";
  if (mayBeRunByTerragrunt(sources, directory)) return "Terragrunt brings it";
  const name = path.basename(file);
  return scriptsAround(directory, sources).some((text) => text.includes(name))
    ? "a script makes it"
    : undefined;
}

const SCRIPT_NAME = /\.(sh|ps1|mk)$|^(makefile|justfile|jenkinsfile|taskfile\.ya?ml|\.gitlab-ci\.yml)$/i;

/** The texts of the scripts and pipelines that may prepare a run of Terraform in a folder. */
export function scriptsAround(directory: string, sources: Sources): string[] {
  const above = foldersUpFrom(sources, directory);
  const top = above.at(-1) ?? directory;
  // Outside a repository, the folders above are someone else's.
  const folders = isRepositoryTop(sources, top) ? above : [directory];
  return [
    ...textsIn(sources, [...folders, ...folders.map((folder) => path.join(folder, "scripts"))], SCRIPT_NAME),
    ...textsIn(sources, [path.join(top, ".github", "workflows")], /\.ya?ml$/),
  ];
}

/** The files from which one is copied, rendered or decrypted. */
const ORIGINALS = ["example", "sample", "dist", "template", "j2", "enc", "sops", "gpg", "age"].flatMap(
  (word) => [
    ({ dir, base }: path.ParsedPath) => path.join(dir, `${base}.${word}`),
    ({ dir, name, ext }: path.ParsedPath) => path.join(dir, `${name}.${word}${ext}`),
  ],
);

/** One that is not checked out is an empty folder, or none. */
function isInSubmodule(file: string, sources: Sources): boolean {
  return [...ancestors(file)].some((folder) => {
    const read = sources.read(path.join(folder, ".gitmodules"));
    const listed = read.status === "read" ? [...read.source.text.matchAll(/^\s*path\s*=\s*(.*\S)/gm)] : [];
    return listed
      .map(([, relative = ""]) => path.join(folder, relative))
      .some((submodule) => isInside(file, submodule) && sources.list(submodule).length === 0);
  });
}

const FILE_MAKERS = /^(local_file|local_sensitive_file|null_resource|terraform_data|archive_file|external)$/;

/** Whether a resource or a command in the configuration may write the file. */
function isGenerated(file: string, instance: ModuleInstance): boolean {
  const name = path.basename(file);
  return (
    commandsAround(instance).some((text) => text.includes(name)) ||
    instancesAround(instance)
      .flatMap((each) =>
        ["local_file", "local_sensitive_file"].flatMap((it) => each.resources("resource", it)),
      )
      .some((maker) => path.basename(knownString(maker.argument("filename")?.value) ?? "") === name)
  );
}

/** The source of the configuration's provisioners, and of its other blocks that can change the machine. */
export function commandsAround({ configuration }: ModuleInstance): string[] {
  return configuration.modules
    .flatMap((module) => [...module.declarations("resource"), ...module.declarations("data")])
    .flatMap((declaration) => {
      const { block } = declaration;
      const type = block.labels[0]?.text ?? "";
      const isMaker = FILE_MAKERS.test(type) && !(block.type.text === "data" && type.startsWith("local_"));
      return isMaker ? [{ file: declaration.file, block }] : declaration.blocks("provisioner");
    })
    .map(({ file, block }) => textOf(file.span(block)));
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
    if (isRepositoryTop(sources, directory)) break;
  }
  return false;
}
