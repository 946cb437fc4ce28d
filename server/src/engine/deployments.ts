import path from "node:path";
import type { Release } from "../helm/release.js";
import type { Sources } from "../terraform/sources.js";
import { readState } from "../terraform/state.js";
import { errorMessage } from "../text/errors.js";
import { oncePer } from "../text/once.js";
import type { SourceFile } from "../text/source.js";
import { readRequired } from "./required-file.js";
import { UserError } from "./user-error.js";

type Attributes = Readonly<Record<string, unknown>>;

/** What the given state file, or else the root module's local one, holds for a release. */
export function deployedAttributes(
  release: Release,
  sources: Sources,
  stateFile?: string,
): Attributes | undefined {
  const releases = stateFile
    ? readGivenState(sources, stateFile)
    : readLocalState(sources, release.resource.instance.root.module.directory);
  return releases?.get(release.address);
}

/** Throws a `UserError` for a file that is not a state. */
export function readGivenState(sources: Sources, file: string): ReadonlyMap<string, Attributes> {
  const source = readRequired(sources, file, "state file");
  try {
    return releasesIn(source);
  } catch (error) {
    throw new UserError(`Cannot read the state file ${file}: ${errorMessage(error)}.`);
  }
}

function readLocalState(sources: Sources, directory: string): ReadonlyMap<string, Attributes> | undefined {
  const selected = sources.read(path.join(directory, ".terraform", "environment"));
  const workspace = selected.status === "read" ? selected.source.text.trim() : "default";
  const folder = workspace === "default" ? directory : path.join(directory, "terraform.tfstate.d", workspace);
  const state = sources.read(path.join(folder, "terraform.tfstate"));
  try {
    return state.status === "read" ? releasesIn(state.source) : undefined;
  } catch {
    // Terraform leaves an empty file behind when the state moves to a backend.
    return undefined;
  }
}

const releasesIn = oncePer(({ text }: SourceFile): ReadonlyMap<string, Attributes> => {
  const releases = readState(text).filter(({ type }) => type === "helm_release");
  return new Map(releases.map(({ address, attributes }) => [address, attributes]));
});
