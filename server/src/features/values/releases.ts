import { distance } from "fastest-levenshtein";
import type { Engine } from "../../engine/engine.js";
import { UserError } from "../../engine/user-error.js";
import { usesHelm } from "../../helm/module.js";
import type { Release } from "../../helm/release.js";
import { instancesUnder } from "../../terraform/modules/tree.js";

/** The releases that Terraform would meet when run in a folder: the module's own, then its local modules'. */
export function releasesUnder(engine: Engine, directory: string): Release[] {
  const kind = engine.host.files.stat(directory)?.kind;
  if (!kind) throw new UserError(`There is no folder ${directory}.`);
  if (kind !== "directory") throw new UserError(`${directory} is a file. Give the folder of its module.`);
  return instancesUnder(engine.rootInstance(directory))
    .filter((instance) => usesHelm(instance.module))
    .flatMap((instance) => engine.helmModuleOf(instance).releases);
}

/** As with Terraform's `-target`, an address without an instance key, or a module's, selects all that it holds. */
export function selectReleases(releases: readonly Release[], address: string | undefined): Release[] {
  if (address === undefined) return [...releases];
  const selected = releases.filter((release) => isSelectedBy(address, release.address));
  if (selected.length > 0) return selected;
  // Users often leave out the module path or the instance key.
  const distanceTo = ({ address: full, resource }: Release) =>
    Math.min(
      distance(address, full),
      distance(address, `${resource.type}.${resource.name}`),
      distance(address, resource.name),
    );
  const suggestion = releases.toSorted((a, b) => distanceTo(a) - distanceTo(b))[0]?.address;
  const advice = suggestion ? `The nearest is ${suggestion}.` : "The module has no helm_release.";
  throw new UserError(`There is no release ${address}. ${advice}`);
}

function isSelectedBy(selector: string, address: string): boolean {
  return address === selector || address.startsWith(`${selector}[`) || address.startsWith(`${selector}.`);
}
