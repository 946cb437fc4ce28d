import type { Release } from "../../helm/release.js";
import { type Declaration, declaredName } from "../../terraform/modules/declaration.js";
import { installedCallOf } from "../../terraform/modules/installed.js";

/** The release's own block, or the call that brings it in from an installed module. */
export function usersBlockOf({ resource }: Release): Declaration {
  return installedCallOf(resource.instance) ?? resource.declaration;
}

/** The `name` of a `ReleaseBlock`. */
export function blockName(declaration: Declaration): string {
  return (declaration.block.type.text === "module" ? "module." : "") + declaredName(declaration);
}
