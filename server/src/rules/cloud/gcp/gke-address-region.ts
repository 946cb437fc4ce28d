import { quoteString } from "../../../hcl/edit/quote.js";
import { providerConfigurationOf } from "../../../helm/provider-configuration.js";
import { regionOfLocation } from "../../../knowledge/gcp.js";
import type { ResourceInstance } from "../../../terraform/modules/resource.js";
import { deepMarks } from "../../../terraform/values/inspect.js";
import { Mark } from "../../../terraform/values/marks.js";
import { defineRule } from "../../rule.js";
import { clusterOf } from "../cluster.js";
import { changeArgument } from "../grant-edits.js";
import { settledString } from "../same-name.js";
import { placeOfSetting } from "../setting.js";
import { copyOfArgument, plain, type Spelling } from "../spelling.js";
import { addressFrom, noAddress } from "../wording.js";
import { CLUSTER, REGIONAL_ADDRESS, serviceAddresses } from "./address.js";
import { addressExample } from "./address-example.js";

export const gkeAddressRegion = defineRule({
  id: "gke-address-region",
  severity: "warning",
  docs: {
    what: "Finds Services whose reserved Google address is in another region than the cluster.",
    why: "GKE looks for the address in the cluster's region only, so the Service stays pending and the release times out. An address without `region` is in its provider's. A new region replaces the address, so the IP changes.",
    bad: addressExample(REGIONAL_ADDRESS, "us-central1"),
    good: addressExample(REGIONAL_ADDRESS, "europe-west1"),
  },
  *checkRelease(release) {
    for (const { setting, address } of serviceAddresses(release, REGIONAL_ADDRESS)) {
      const cluster = clusterOf(release, CLUSTER);
      const given = address.argument("region");
      const own = regionOfLocation(
        settledString(given?.value ?? providerConfigurationOf(address)?.argument("region")),
      );
      const wanted = regionOfLocation(settledString(cluster?.argument("location")?.value));
      if (!cluster || !own || !wanted || own === wanted) continue;
      const edits =
        address.mode === "resource"
          ? changeArgument(address, "region", spellRegion(cluster, address, wanted))
          : undefined;
      yield {
        ...placeOfSetting(release, setting),
        message: `${noAddress(release)}: ${addressFrom(release, address)} is in ${own}, and the cluster in ${wanted}. Reserve the address in the cluster's region.`,
        fixes: [{ title: `Move the address to ${wanted}, which replaces it`, safe: false, edits }],
      };
    }
  },
});

/** The cluster's own expression, or the region of a zone that is written out. */
function spellRegion(
  cluster: ResourceInstance,
  address: ResourceInstance,
  region: string,
): Spelling | undefined {
  const location = cluster.argument("location");
  if (!location) return undefined;
  const isRegional = settledString(location.value) === region;
  const copy = isRegional ? copyOfArgument(address.instance, cluster, "location") : undefined;
  if (copy) return copy;
  return deepMarks(location.value) === Mark.none ? plain(quoteString(region)) : undefined;
}
