import type { Release } from "../../../helm/release.js";
import type { ValuesPath } from "../../../helm/values/node.js";
import { nodeAt } from "../../../helm/values/tree.js";
import { GLOBAL_IP_ANNOTATION, REGIONAL_IP_ANNOTATION } from "../../../knowledge/gcp.js";
import { wellKnownChart } from "../../../knowledge/well-known-charts.js";
import { defineRule } from "../../rule.js";
import { isSurelyAbsent } from "../absence.js";
import { placeOfSetting, type Setting, settingsNamed } from "../setting.js";
import { isLoadBalancer, selects } from "../static-service.js";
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
    why: `A Service's load balancer is regional. With a global address it reports that the IP "is neither static nor assigned to the LB", and the release times out. A global address belongs on a GKE Ingress, by its name in \`${GLOBAL_IP_ANNOTATION}\`. On a Service that annotation has no effect.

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
      const settings = settingsNamed(release, key);
      for (const setting of settings.filter((each) => isOnlyAddressOfService(release, each))) {
        yield {
          ...placeOfSetting(release, setting),
          message: `The Service gets some other address: GKE reads ${key} only on an Ingress. Give the Service the address of a ${REGIONAL_ADDRESS} in loadBalancerIP.`,
        };
      }
      const onIngresses = settings.filter((setting) => !serviceOf(setting));
      for (const { setting, address } of addressesIn(onIngresses, wrong)) {
        yield {
          ...placeOfSetting(release, setting),
          message: `The Ingress does not get ${addressFrom(release, address)}: ${key} takes the name of a ${right}. Reserve one of those.`,
        };
      }
    }
  },
});

function serviceOf({ path }: Setting): ValuesPath | undefined {
  return path.at(-3) === "service" && path.at(-2) === "annotations" ? path.slice(0, -2) : undefined;
}

/** Beside an address that works, or on a Service without a load balancer, the annotation does no harm. */
function isOnlyAddressOfService(release: Release, setting: Setting): boolean {
  const service = serviceOf(setting);
  if (!service || !selects(setting.node) || !isLoadBalancer(release.values, service)) return false;
  const type = nodeAt(release.values, [...service, "type"]);
  const isBalancer = type
    ? type.kind === "scalar" && type.value === "LoadBalancer"
    : wellKnownChart(release.chart.name)?.loadBalancer?.join() === service.join();
  const anyAddress = /loadBalancerIP|load-balancer-ip-addresses|externalIPs/i;
  return isBalancer && isSurelyAbsent(release, [...service, "loadBalancerIP"], anyAddress, []);
}
