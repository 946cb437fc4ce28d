import type { Engine } from "../engine/engine.js";
import type { Release } from "../helm/release.js";

/** Stays the same when an edit makes the release anew. */
export function keyOfRelease({ instances }: Engine, { resource }: Release): string {
  return `${instances.keyOf(resource.instance)}\0${resource.address}`;
}
