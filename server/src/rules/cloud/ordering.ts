import type { Release } from "../../helm/release.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import type { Verdict } from "../rule.js";
import { addDependency } from "./grant-edits.js";
import { addressFrom } from "./wording.js";

/** For a release that Terraform may install before something that it needs. */
export function notAwaited(release: Release, needed: ResourceInstance, consequence: string): Verdict {
  const { declaration, instance } = release.resource;
  const address = `${needed.type}.${needed.name}`;
  const isBeside = needed.instance === instance;
  return {
    message: `${consequence}: nothing makes this release wait for ${addressFrom(release, needed)}. Add depends_on${isBeside ? "" : " where the two modules meet"}.`,
    fixes: [
      {
        title: `Add ${address} to depends_on`,
        safe: true,
        edits: isBeside ? addDependency(declaration, address, instance) : undefined,
      },
    ],
  };
}
