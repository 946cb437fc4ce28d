import type { ProviderConstraint } from "../../terraform/provider-version.js";
import { type Edit, replace } from "../../text/edit.js";

/** 3.0 lacks `upgrade_install`, and its first releases sent the mask of `set_sensitive` values to the cluster. */
const FIRST_SOUND_RELEASE = "3.1";

/** Makes a constraint select provider 3 and nothing older. One that was open above stays open. */
export function convertConstraint(constraint: ProviderConstraint): Edit[] {
  if (![0, 1, 2].some((major) => constraint.admits(major))) return [];
  return [replace(constraint.span, `"${constraint.admits(4) ? ">=" : "~>"} ${FIRST_SOUND_RELEASE}"`)];
}
