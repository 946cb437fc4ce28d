import { GLOBAL_IP_ANNOTATION, REGIONAL_IP_ANNOTATION } from "../../../knowledge/gcp.js";
import { defineRule } from "../../rule.js";
import { placeOfSetting, settingsNamed } from "../setting.js";
import { addressFrom, noAddress } from "../wording.js";
import { addressesIn, GLOBAL_ADDRESS, REGIONAL_ADDRESS, serviceAddresses } from "./address.js";
import { addressExample } from "./address-example.js";

const INGRESS_ANNOTATIONS = [
  { key: GLOBAL_IP_ANNOTATION, wrong: REGIONAL_ADDRESS, right: GLOBAL_ADDRESS },
  { key: REGIONAL_IP_ANNOTATION, wrong: GLOBAL_ADDRESS, right: REGIONAL_ADDRESS },
];

export const gkeAddressScope = defineRule({
  id: "gke-address-scope",
  severity: "warning",
  docs: {
    what: "Finds global Google addresses where a regional one is due, as on a Service, and the reverse.",
    why: `A Service's load balancer is regional. With a global address it reports that the IP "is neither static nor assigned to the LB", and the release times out. A global address belongs on a GKE Ingress, by its name in \`${GLOBAL_IP_ANNOTATION}\`.

There is no fix, because another kind of address is another IP.`,
    bad: addressExample(GLOBAL_ADDRESS),
    good: addressExample(REGIONAL_ADDRESS, "europe-west1"),
  },
  *checkRelease(release) {
    for (const { setting, address } of serviceAddresses(release, GLOBAL_ADDRESS)) {
      yield {
        ...placeOfSetting(release, setting),
        message: `${setting.key?.chars.includes("loadBalancerIP") ? noAddress(release) : "The Service does not get its address"}: ${addressFrom(release, address)} is global, and a Service's load balancer is regional. Reserve a ${REGIONAL_ADDRESS} in the cluster's region.`,
      };
    }
    for (const { key, wrong, right } of INGRESS_ANNOTATIONS) {
      for (const { setting, address } of addressesIn(settingsNamed(release, key), wrong)) {
        yield {
          ...placeOfSetting(release, setting),
          message: `The Ingress does not get ${addressFrom(release, address)}: ${key} takes the name of a ${right}. Reserve one of those.`,
        };
      }
    }
  },
});
