import type { Release } from "../../helm/release.js";
import { joinAddress } from "../../terraform/address.js";
import type { ResourceInstance } from "../../terraform/modules/resource.js";
import { toBool } from "../../terraform/values/convert.js";

/** What follows when a load balancer cannot be set up. */
export function noAddress(release: Release): string {
  return isWaiting(release)
    ? "Apply will time out waiting for an address"
    : "The Service never gets an address";
}

export function isWaiting({ resource }: Release): boolean {
  const [wait, atomic] = ["wait", "atomic"].map((name) => resource.argument(name)?.value);
  return !wait || toBool(wait) === true || (!!atomic && toBool(atomic) === true);
}

/** A resource's address, with its module's where that is not the release's. */
export function addressFrom(release: Release, { instance, address }: ResourceInstance): string {
  return instance === release.resource.instance ? address : joinAddress(instance.address, address);
}
